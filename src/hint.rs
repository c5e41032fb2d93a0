//! Hints to the compiler, each of which compiles to nothing. A program's own profile cannot be relied on for them.

/// Whether the core has few registers, and no 64-bit multiply, count-leading-zeros or unaligned stores. Atomics come
/// with those on the cores that matter: the Cortex-M0 has none of them. Results never depend on this.
pub(crate) const IS_SMALL_CORE: bool = !cfg!(target_has_atomic = "32");

/// Hides the length of a short array, since the compiler would otherwise write a loop over it out in full.
#[inline(always)]
pub(crate) const fn rolled<T>(items: &[T]) -> &[T] {
    core::hint::black_box(items)
}

/// As [`rolled`].
#[inline(always)]
pub(crate) const fn rolled_mut<T>(items: &mut [T]) -> &mut [T] {
    core::hint::black_box(items)
}

/// `map` for a pair. At `opt-level = "s"` the array's own stays a loop, through memory.
#[inline(always)]
pub(crate) fn both<T, U>([first, second]: [T; 2], mut convert: impl FnMut(T) -> U) -> [U; 2] {
    [convert(first), convert(second)]
}

/// As [`both`].
#[inline(always)]
pub(crate) fn all_three<T, U>([first, second, third]: [T; 3], mut convert: impl FnMut(T) -> U) -> [U; 3] {
    [convert(first), convert(second), convert(third)]
}

/// Stops the loop that calls it from being unrolled. Our loops are short, so unrolling costs time as well as flash.
#[inline(always)]
pub(crate) const fn keep_loop_rolled() {
    core::hint::black_box(());
}

/// Stops the branch that calls it from being turned into conditional moves. A Cortex-M0 has none, and imitates each
/// with a branch of its own.
#[inline(always)]
pub(crate) const fn keep_branch() {
    if IS_SMALL_CORE {
        core::hint::black_box(());
    }
}

/// Keeps what is behind a reference in memory, to be read again after each [`fence`]. A Cortex-M0 has seven usable
/// registers, and the compiler, left alone, copies everything that it will need to the stack first.
#[inline(always)]
pub(crate) const fn in_memory<T>(reference: T) -> T {
    if IS_SMALL_CORE { core::hint::black_box(reference) } else { reference }
}

/// As [`in_memory`], for a local variable, which then takes no register even to point at it.
#[inline(always)]
pub(crate) const fn on_stack<T>(variable: &mut T) {
    if IS_SMALL_CORE {
        core::hint::black_box(variable);
    }
}

/// Ends one stage of a calculation whose state is [`in_memory`].
#[inline(always)]
pub(crate) const fn fence() {
    keep_branch();
}

/// The item at `index & last`, with no bounds check where `last` is known to be in bounds. Reached through a pointer, it
/// is optimised before it is inlined: the mask removes the check, and then goes itself if it changes nothing.
#[inline(always)]
pub(crate) fn masked(items: &[u16], last: usize, index: usize) -> u16 {
    #[inline]
    fn read(items: &[u16], last: usize, index: usize) -> u16 {
        if last < items.len() { items[..=last][index & last] } else { 0 }
    }
    static READ: fn(&[u16], usize, usize) -> u16 = read;
    READ(items, last, index)
}
