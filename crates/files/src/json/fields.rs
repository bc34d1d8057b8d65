//! The macros that declare the format's objects.

/// Declares an object of the format. A file may leave out a field that is marked `= default`, though it is always
/// written. Those under `omitted_if_blank` are written only where they hold something.
///
/// A name such as `Effect: Trait` gives the `UnknownFieldRole`. In `Element: ElementTrait(lacking)`, the field in
/// brackets, which is never written, gets the name of what this release lacks.
macro_rules! object {
    (
        $(#[$doc:meta])*
        $name:ident $(: $role:ident $(($lacking:ident))?)?
        { $($(#[$field_doc:meta])* $field:ident: $type:ty $(= $default:ident)?,)+ }
        $(omitted_if_blank { $($(#[$extra_doc:meta])* $extra:ident: $extra_type:ty,)+ })?
    ) => {
        #[derive(Default, PartialEq)]
        #[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        $(#[$doc])*
        pub(super) struct $name {
            $($(#[$field_doc])* $(#[cfg_attr(feature = "tools", schemars($default))])? pub $field: $type,)+
            $($(
                $(#[$extra_doc])*
                #[cfg_attr(feature = "tools", schemars(default, skip_serializing_if = "super::value::is_blank"))]
                pub $extra: $extra_type,
            )+)?
            $($(#[cfg_attr(feature = "tools", schemars(skip))] pub $lacking: Option<String>,)?)?
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                super::value::Value::Object(self).serialize(output)
            }
        }

        super::fields::impl_json_object! {
            $name $(: $role $(($lacking))?)? { $($field $(= $default)?,)+ } { $($($extra)+)? }
        }
    };
}

/// Declares an object that is only read, with just the fields that its reader wants.
macro_rules! read_only_object {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty $(= $default:ident)?,)+ }
    ) => {
        #[derive(Default)]
        $(#[$doc])*
        pub(super) struct $name {
            $($(#[$field_doc])* pub $field: $type,)+
        }

        super::fields::impl_json_object! { $name { $($field $(= $default)?,)+ } {} }
    };
}

macro_rules! impl_json_object {
    (
        $name:ident $(: $role:ident $(($lacking:ident))?)?
        { $($field:ident $(= $default:ident)?,)+ } { $($extra:ident)* }
    ) => {
        const _: () = {
            use super::value::{Fields, JsonField, JsonObject, Target, Value};

            impl JsonField for $name {
                fn value(&self) -> Value<'_> {
                    Value::Object(self)
                }

                fn target(&mut self) -> Target<'_> {
                    Target::Object(self)
                }
            }

            /// Numbers the fields, so that an index finds one through a table.
            #[allow(non_camel_case_types, reason = "the variants have the names of the fields")]
            #[derive(Clone, Copy)]
            enum Field {
                $($field,)+
                $($extra,)*
            }

            const ALL: &[Field] = &[$(Field::$field,)+ $(Field::$extra,)*];
            const FIELDS: Fields = Fields {
                names: &[$(stringify!($field),)+ $(stringify!($extra),)*],
                is_optional: &[$(!stringify!($($default)?).is_empty(),)+ $((Field::$extra, true).1,)*],
                always_written: [$(Field::$field),+].len(),
            };

            impl JsonObject for $name {
                fn fields(&self) -> &'static Fields {
                    &FIELDS
                }

                fn field(&self, index: usize) -> &dyn JsonField {
                    match ALL[index] {
                        $(Field::$field => &self.$field,)+
                        $(Field::$extra => &self.$extra,)*
                    }
                }

                fn field_mut(&mut self, index: usize) -> &mut dyn JsonField {
                    match ALL[index] {
                        $(Field::$field => &mut self.$field,)+
                        $(Field::$extra => &mut self.$extra,)*
                    }
                }

                $(
                    fn unknown_fields(&self) -> super::reading::UnknownFieldRole {
                        super::reading::UnknownFieldRole::$role
                    }

                    $(fn keep_lacking(&mut self, name: Option<String>) {
                        self.$lacking = name;
                    })?
                )?
            }
        };
    };
}

pub(super) use {impl_json_object, object, read_only_object};
