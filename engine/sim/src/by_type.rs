//! At most one value of each type.

use std::any::{Any, TypeId};

use gw_content::HashedMap;

#[derive(Default)]
pub(crate) struct ByType(HashedMap<TypeId, Box<dyn Any + Send + Sync>>);

impl ByType {
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.get(&TypeId::of::<T>())?.downcast_ref()
    }

    pub fn insert<T: Any + Send + Sync>(&mut self, value: T) {
        self.0.insert(TypeId::of::<T>(), Box::new(value));
    }

    pub fn get_or_default<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let value = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
        value.downcast_mut().expect("each value is filed under its own type")
    }
}
