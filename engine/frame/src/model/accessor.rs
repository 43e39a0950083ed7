//! Numbers out of a glTF file's buffers.

use std::borrow::Cow;

use gltf::json::{
    Accessor, Index,
    accessor::{ComponentType, sparse::Sparse},
    buffer::View,
};

use super::{
    ModelError, Result, at_most, damaged,
    file::{File, MAX_BUFFER_BYTES, known, size},
};
use crate::Mesh;

/// An accessor whose every element is known to lie inside `bytes`.
pub(super) struct Numbers<'a> {
    index: Index<Accessor>,
    bytes: Cow<'a, [u8]>,
    stride: usize,
    component: ComponentType,
    normalized: bool,
    /// Numbers in each element.
    pub width: usize,
    pub count: usize,
}

impl File<'_> {
    pub fn numbers(&self, index: Index<Accessor>) -> Result<Numbers<'_>> {
        let accessor = self.get("accessor", index)?;
        let component = known("component type", accessor.component_type)?.0;
        let width = known("accessor type", accessor.type_)?.multiplicity();
        let count = size(accessor.count);
        at_most(Mesh::MAX_INDICES, "elements in an accessor", count)?;

        let element = width * component.size();
        let (mut bytes, stride) = match accessor.buffer_view {
            Some(view) => {
                let stride = self.get("buffer view", view)?.byte_stride.map_or(element, |it| it.0);
                let start = accessor.byte_offset.map_or(0, size);
                let length = count.checked_sub(1).filter(|_| stride >= element);
                let length = length.map(|last| last.saturating_mul(stride).saturating_add(element));
                (Cow::from(self.span(index, view, start, length)?), stride)
            }
            None if count == 0 => return Err(damaged(format!("accessor {index} is empty"))),
            None => {
                at_most(MAX_BUFFER_BYTES, "bytes", count.saturating_mul(element))?;
                (vec![0; count * element].into(), element)
            }
        };
        if let Some(sparse) = &accessor.sparse {
            for (at, value) in self.replacements(index, sparse, element)? {
                if at >= count {
                    return Err(damaged(format!(
                        "accessor {index} replaces an element that it lacks"
                    )));
                }
                bytes.to_mut()[at * stride..][..element].copy_from_slice(value);
            }
        }
        let normalized = accessor.normalized;
        Ok(Numbers { index, bytes, stride, component, normalized, width, count })
    }

    /// The elements that a sparse accessor lays over its others, each with its place.
    fn replacements(
        &self,
        index: Index<Accessor>,
        Sparse { count, indices, values, .. }: &Sparse,
        element: usize,
    ) -> Result<impl Iterator<Item = (usize, &[u8])>> {
        let place = known("component type", indices.component_type)?.0.size();
        let items = |view, start, each| {
            let bytes = self.span(index, view, size(start), size(*count).checked_mul(each));
            bytes.map(|bytes| bytes.chunks(each))
        };
        let places = items(indices.buffer_view, indices.byte_offset, place)?;
        let places = places.map(|bytes| little_endian(bytes) as usize);
        Ok(places.zip(items(values.buffer_view, values.byte_offset, element)?))
    }

    fn span(
        &self,
        accessor: Index<Accessor>,
        view: Index<View>,
        start: usize,
        length: Option<usize>,
    ) -> Result<&[u8]> {
        let bytes = self.view_bytes(view)?.get(start..).and_then(|bytes| bytes.get(..length?));
        bytes.ok_or_else(|| damaged(format!("accessor {accessor} does not fit its buffer view")))
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte))
}

impl Numbers<'_> {
    /// Elements of `N` finite numbers. One that lacks only its fourth gets 1, as colours need.
    pub fn floats<const N: usize>(&self) -> Result<Vec<[f32; N]>> {
        if self.width != N && (self.width, N) != (3, 4) {
            return Err(self.wrong(&format!("has {} numbers an element, not {N}", self.width)));
        }
        let read = |element: &[u8]| {
            std::array::from_fn(|at| if at < self.width { self.float(element, at) } else { 1.0 })
        };
        let elements: Vec<[f32; N]> = self.bytes.chunks(self.stride).map(read).collect();
        if elements.as_flattened().iter().all(|number| number.is_finite()) {
            Ok(elements)
        } else {
            Err(self.wrong("holds a number that is not finite"))
        }
    }

    /// Elements of `N` unsigned integers.
    pub fn integers<const N: usize>(&self) -> Result<Vec<[u32; N]>> {
        use ComponentType::{U8, U16, U32};
        if self.width != N || !matches!(self.component, U8 | U16 | U32) {
            return Err(self.wrong(&format!("should hold whole numbers, {N} to an element")));
        }
        let read = |element: &[u8]| std::array::from_fn(|at| self.bits(element, at));
        Ok(self.bytes.chunks(self.stride).map(read).collect())
    }

    fn bits(&self, element: &[u8], at: usize) -> u32 {
        let size = self.component.size();
        little_endian(&element[at * size..][..size])
    }

    fn float(&self, element: &[u8], at: usize) -> f32 {
        let bits = self.bits(element, at);
        let (value, full) = match self.component {
            ComponentType::F32 => return f32::from_bits(bits),
            ComponentType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
            ComponentType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
            ComponentType::U8 => (bits as f32, f32::from(u8::MAX)),
            ComponentType::U16 => (bits as f32, f32::from(u16::MAX)),
            ComponentType::U32 => (bits as f32, u32::MAX as f32),
        };
        if self.normalized { (value / full).max(-1.0) } else { value }
    }

    fn wrong(&self, fault: &str) -> ModelError {
        damaged(format!("accessor {} {fault}", self.index))
    }
}
