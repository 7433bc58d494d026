//! Converts vectors, slices and maps, by copying them.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use super::{Cost, FromManaged, IntoManaged, Value};
use crate::call::{Target, call_site};
use crate::{Array, Context, Dictionary, List, Local, ManagedType, Result, Typed};

macro_rules! sequences {
    ($([$($bounds:tt)*] $sequence:ty => |$items:ident| $iterator:expr;)*) => {$(
        impl<V: Typed> Typed for $sequence {
            type Managed = Array<V::Managed>;
        }

        impl<M: ManagedType, V: IntoManaged<M> $($bounds)*> IntoManaged<Array<M>> for $sequence {
            fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, Array<M>>> {
                let $items = self;
                cx.array::<M, _>($iterator)?.into_managed(cx)
            }
        }

        impl<M: ManagedType, V: IntoManaged<M> $($bounds)*> IntoManaged<List<M>> for $sequence {
            fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, List<M>>> {
                enum Site {}
                call_site::<Site, (Array<M>,), List<M>>(cx, Target::support("NewList"), (self,))?.into_managed(cx)
            }
        }
    )*};
}

sequences! {
    [] Vec<V> => |items| items;
    [+ Clone] &Vec<V> => |items| items.iter().cloned();
    [+ Clone] &[V] => |items| items.iter().cloned();
}

impl<T: FromManaged + 'static> FromManaged for Vec<T> {
    type Value<'s> = Vec<T::Value<'s>>;
    // SAFETY: it only converts the elements.
    const COST: Cost<Self> = unsafe { T::COST.also() };

    fn from_managed<'s>(value: Value<'s, Self::Managed>, cx: &mut Context<'s>) -> Result<Self::Value<'s>> {
        value.into_local::<Array<T>>()?.to_vec(cx)
    }

    fn held_bytes(items: &Self::Value<'_>) -> usize {
        items.capacity() * size_of::<T::Value<'_>>() + items.iter().map(T::held_bytes).sum::<usize>()
    }
}

impl<T: FromManaged + ?Sized + 'static> Local<'_, List<T>> {
    /// Copies the elements out.
    pub fn to_vec<'c>(self, cx: &mut Context<'c>) -> Result<Vec<T::Value<'c>>> {
        enum Site {}
        call_site::<Site, (List<T>,), Array<T>>(cx, Target::virtual_method("ToArray"), (self,))?.to_vec(cx)
    }
}

impl<K: FromManaged + 'static, V: FromManaged + ?Sized + 'static> Local<'_, Dictionary<K, V>> {
    /// Copies the entries out.
    pub fn to_vec<'c>(self, cx: &mut Context<'c>) -> Result<Vec<(K::Value<'c>, V::Value<'c>)>> {
        enum Site {}
        let target = Target::support("EntriesOf");
        let (keys, values) = call_site::<Site, (Dictionary<K, V>,), (Array<K>, Array<V>)>(cx, target, (self,))?;
        Ok(keys.to_vec(cx)?.into_iter().zip(values.to_vec(cx)?).collect())
    }
}

fn dictionary<'s, K: ManagedType, V: ManagedType>(
    entries: impl IntoIterator<Item = (impl IntoManaged<K>, impl IntoManaged<V>)>,
    cx: &mut Context<'s>,
) -> Result<Value<'s, Dictionary<K, V>>> {
    enum Site {}
    let columns: (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let made = call_site::<Site, (Array<K>, Array<V>), Dictionary<K, V>>(cx, Target::support("NewDictionary"), columns);
    made?.into_managed(cx)
}

macro_rules! maps {
    ($([$($hasher:ident)?] $map:ident where Key: $($key:ident)&*;)*) => {$(
        impl<K: Typed, V: Typed, $($hasher)?> Typed for $map<K, V, $($hasher)?> {
            type Managed = Dictionary<K::Managed, V::Managed>;
        }

        impl<MK, MV, K, V, $($hasher)?> IntoManaged<Dictionary<MK, MV>> for $map<K, V, $($hasher)?>
        where
            MK: ManagedType,
            MV: ManagedType,
            K: IntoManaged<MK>,
            V: IntoManaged<MV>,
        {
            fn into_managed<'s>(self, cx: &mut Context<'s>) -> Result<Value<'s, Dictionary<MK, MV>>> {
                dictionary(self, cx)
            }
        }

        impl<K, V, $($hasher: BuildHasher + Default)?> FromManaged for $map<K, V, $($hasher)?>
        where
            K: for<'s> FromManaged<Value<'s> = K> $(+ $key)* + 'static,
            V: FromManaged + 'static,
        {
            type Value<'s> = $map<K, V::Value<'s>, $($hasher)?>;
            // SAFETY: the roots in its result are those in the values.
            const COST: Cost<Self> = unsafe { Cost::new(true, V::COST.keeps_roots) };

            fn from_managed<'s>(value: Value<'s, Self::Managed>, cx: &mut Context<'s>) -> Result<Self::Value<'s>> {
                Ok(value.into_local::<Dictionary<K, V>>()?.to_vec(cx)?.into_iter().collect())
            }

            fn held_bytes(map: &Self::Value<'_>) -> usize {
                let entry = size_of::<(K, V::Value<'_>)>();
                map.iter().map(|(key, value)| entry + K::held_bytes(key) + V::held_bytes(value)).sum()
            }
        }
    )*};
}

maps! {
    [S] HashMap where Key: Eq & Hash;
    [] BTreeMap where Key: Ord;
}
