//! Small sets that a `const fn` can work with.

macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($(#[$flag_doc:meta])* $flag:ident = $bit:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) struct $name(u8);

        impl $name {
            pub(crate) const NONE: Self = Self(0);
            $($(#[$flag_doc])* pub(crate) const $flag: Self = Self(1 << $bit);)*

            #[inline(always)]
            pub(crate) const fn when(self, is_so: bool) -> Self {
                if is_so { self } else { Self::NONE }
            }

            #[inline(always)]
            pub(crate) const fn or(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Whether it has any of these.
            #[inline(always)]
            pub(crate) const fn has(self, any: Self) -> bool {
                self.0 & any.0 != 0
            }
        }
    };
}

pub(crate) use flags;
