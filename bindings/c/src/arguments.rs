//! Turns what C passes into Rust values, refusing all that can be seen to be wrong.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    ptr, slice,
};

use crate::{
    TW_ERROR_ARGUMENT, TW_ERROR_BUFFER, TW_ERROR_NULL, TW_ERROR_TOO_LARGE, TwStatus,
    status::{Failure, Result, guard},
};

/// A pointer that may not be null.
pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure::new(TW_ERROR_NULL, format!("`{name}` is null")))
}

/// Runs the body of a function on a handle, which may not be null.
pub(crate) fn with<T>(handle: Option<T>, body: impl FnOnce(T) -> Result) -> TwStatus {
    guard(|| body(required(handle, "handle")?))
}

/// Runs the body of a function that makes a handle. `out` is null unless it succeeds.
pub(crate) fn create<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Result<T>,
) -> TwStatus {
    guard(|| {
        let out = required(out, "out")?.write(ptr::null_mut());
        *out = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

/// Lends C a list that a handle owns. The list is empty unless `list` succeeds.
pub(crate) fn lend<'a, T: 'a>(
    out: Option<&mut MaybeUninit<*const T>>,
    count: Option<&mut MaybeUninit<usize>>,
    list: impl FnOnce() -> Result<&'a [T]>,
) -> TwStatus {
    guard(|| {
        let (out, count) = (out.map(|it| it.write(ptr::null())), count.map(|it| it.write(0)));
        let (out, count) = (required(out, "out")?, required(count, "count")?);
        let list = list()?;
        (*out, *count) = (list.as_ptr(), list.len());
        Ok(())
    })
}

/// Makes `list` hold just `items`, with an error in place of an abort when memory runs out.
pub(crate) fn refill<T>(list: &mut Vec<T>, items: impl ExactSizeIterator<Item = T>) -> Result {
    list.clear();
    list.try_reserve(items.len())?;
    list.extend(items);
    Ok(())
}

/// The first `needed` values of a buffer of `len`.
///
/// # Safety
///
/// Unless it is null, `data` must be readable for `len` values while the slice lives.
pub(crate) unsafe fn input<'a, T>(
    data: *const T,
    len: usize,
    needed: u64,
    name: &str,
) -> Result<&'a [T]> {
    Ok(match check_buffer(data, len, needed, name)? {
        0 => &[],
        // SAFETY: it is aligned, not null, and at least this long; the caller vouches for the rest.
        needed => unsafe { slice::from_raw_parts(data, needed) },
    })
}

/// The first `needed` values of a buffer of `len`, which must lie apart from the `source` that
/// they are worked out from.
///
/// # Safety
///
/// Unless it is null, `data` must be writable for `len` values while the slice lives.
pub(crate) unsafe fn output<'a, T>(
    data: *mut T,
    len: usize,
    needed: u64,
    name: &str,
    source: &[u8],
) -> Result<&'a mut [T]> {
    let needed = check_buffer(data, len, needed, name)?;
    if needed == 0 {
        return Ok(&mut []);
    }
    let (start, end) = (data.addr(), data.wrapping_add(needed).addr());
    let source = source.as_ptr_range();
    if start.max(source.start.addr()) < end.min(source.end.addr()) {
        return Err(Failure::new(TW_ERROR_BUFFER, format!("`{name}` overlaps the input")));
    }
    // SAFETY: it is aligned, not null, at least this long, and shares nothing with the only other
    // slice of the call; the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(data, needed) })
}

fn check_buffer<T>(data: *const T, len: usize, needed: u64, name: &str) -> Result<usize> {
    let (status, problem) = if data.is_null() && len > 0 {
        (TW_ERROR_NULL, "is null".to_owned())
    } else if len > isize::MAX as usize / size_of::<T>() {
        (TW_ERROR_TOO_LARGE, format!("cannot hold {len} values: is the length negative?"))
    } else if (len as u64) < needed {
        (TW_ERROR_BUFFER, format!("holds {len} values, but {needed} are needed"))
    } else if !data.is_aligned() {
        (TW_ERROR_BUFFER, "is not aligned for its type".to_owned())
    } else {
        return Ok(needed as usize);
    };
    Err(Failure::new(status, format!("`{name}` {problem}")))
}

/// # Safety
///
/// Unless it is null, `text` must end in a NUL and be readable while the result lives.
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    let text = required(Some(text).filter(|text| !text.is_null()), name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Failure::new(TW_ERROR_ARGUMENT, format!("`{name}` is not UTF-8")))
}

/// What a numbered constant stands for. `family` is the start of the constants' names.
pub(crate) fn choice<T: Copy>(value: u32, choices: &[T], family: &str) -> Result<T> {
    let unknown = || Failure::new(TW_ERROR_ARGUMENT, format!("{value} is no {family} constant"));
    choices.get(value as usize).copied().ok_or_else(unknown)
}
