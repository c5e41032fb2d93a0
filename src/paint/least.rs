//! Picking out the least of many items, in bounded memory. `sort_unstable` would take several kilobytes of flash.

use heapless::Vec;

/// The `N` least of the items that it has been offered.
pub(super) struct Least<T, const N: usize> {
    /// Once one has been left out, a heap with the greatest first.
    items: Vec<T, N>,
    has_left_out: bool,
}

impl<T: Copy + Ord, const N: usize> Least<T, N> {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), has_left_out: false }
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.has_left_out = false;
    }

    pub(super) fn has_left_out(&self) -> bool {
        self.has_left_out
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, item: T) {
        if self.items.push(item).is_ok() {
            return;
        } else if !self.has_left_out {
            self.has_left_out = true;
            make_heap(&mut self.items);
        }
        if item < self.items[0] {
            sink(&mut self.items, 0, item);
        }
    }

    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    /// Puts them in rising order. It takes no more until it is cleared.
    pub(super) fn sort(&mut self) {
        if !self.has_left_out {
            make_heap(&mut self.items);
        }
        let mut heap = self.items.as_mut_slice();
        while let [rest @ .., last] = heap
            && let Some(&greatest) = rest.first()
        {
            sink(rest, 0, core::mem::replace(last, greatest));
            heap = rest;
        }
    }
}

#[inline(never)]
fn make_heap<T: Copy + Ord>(items: &mut [T]) {
    for at in (0..items.len() / 2).rev() {
        sink(items, at, items[at]);
    }
}

/// Puts an item in place of another, and moves it down until none below it is greater.
#[inline(never)]
fn sink<T: Copy + Ord>(heap: &mut [T], mut at: usize, item: T) {
    while at < heap.len() {
        let mut child = 2 * at + 1;
        if let Some([left, right, ..]) = heap.get(child..)
            && left < right
        {
            child += 1;
        }
        match heap.get(child) {
            Some(&greater) if greater > item => (heap[at], at) = (greater, child),
            _ => return heap[at] = item,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_start_of_a_full_sort() {
        let mut least = Least::<u32, 13>::new();
        for count in 0..60 {
            let mut items: Vec<u32, 60> = (0..count).map(|at| (at + count) * 7919 % 41).collect();
            items.iter().for_each(|&item| least.offer(item));
            items.sort_unstable();
            assert_eq!(least.has_left_out(), count > 13);
            least.sort();
            assert_eq!(least.items(), &items[..items.len().min(13)]);
            least.clear();
        }
    }
}
