//! Hints to the compiler, each of which compiles to nothing. A program's own profile cannot be relied on for them.

/// Stops the loop that calls it from being unrolled. Our loops are short, so unrolling costs time as well as flash.
#[inline(always)]
pub(crate) const fn keep_loop_rolled() {
    core::hint::black_box(());
}

/// Stops the branch that calls it from being turned into conditional moves. A Cortex-M0 has none, and imitates each
/// with a branch of its own.
#[inline(always)]
pub(crate) const fn keep_branch() {
    if !cfg!(target_has_atomic = "32") {
        core::hint::black_box(());
    }
}

/// Keeps what is behind a reference in memory, to be read again after each [`fence`]. A Cortex-M0 has seven usable
/// registers, and the compiler, left alone, copies everything that it will need to the stack first.
#[inline(always)]
pub(crate) const fn in_memory<T>(reference: T) -> T {
    if cfg!(target_has_atomic = "32") { reference } else { core::hint::black_box(reference) }
}

/// Ends one stage of a calculation whose state is [`in_memory`].
#[inline(always)]
pub(crate) const fn fence() {
    keep_branch();
}

/// Says that the branch that calls it is seldom taken.
#[cold]
#[inline]
pub(crate) const fn rarely() {}
