//! At most one value of each type.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};

use gw_content::Prehashed;

const BUCKETS: usize = 256;

type Bucket = Vec<(TypeId, Box<dyn Any + Send + Sync>)>;

/// Its buckets are fixed in number, so the compiler knows which one a type is in.
pub(crate) struct ByType(Box<[Bucket; BUCKETS]>);

impl Default for ByType {
    fn default() -> Self {
        Self(Box::new([const { Vec::new() }; BUCKETS]))
    }
}

impl ByType {
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0[bucket_of::<T>()].iter().find(|(id, _)| *id == TypeId::of::<T>())?.1.downcast_ref()
    }

    pub fn insert<T: Any + Send + Sync>(&mut self, value: T) {
        let bucket = &mut self.0[bucket_of::<T>()];
        bucket.retain(|(id, _)| *id != TypeId::of::<T>());
        bucket.push((TypeId::of::<T>(), Box::new(value)));
    }

    pub fn get_or_default<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.insert(T::default());
        }
        let mut bucket = self.0[bucket_of::<T>()].iter_mut();
        bucket.find_map(|(_, value)| value.downcast_mut()).expect("it has just been put there")
    }
}

#[inline]
fn bucket_of<T: Any>() -> usize {
    hash_of(TypeId::of::<T>()) % BUCKETS
}

#[inline]
pub(crate) fn hash_of(id: TypeId) -> usize {
    let mut hasher = Prehashed::default();
    id.hash(&mut hasher);
    hasher.finish() as usize
}
