//! What every call does: checks its pointers, catches a panic, and turns a failure into a code and a message.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use cluefall_runtime::Error;

/// How a call ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CluefallCode {
    /// It did what was asked.
    Ok,
    /// A pointer is null.
    Null,
    /// An index or another argument is out of range, or a text is not a move or a name that the level has.
    BadArgument,
    /// A pack, a level or a save is damaged.
    Damaged,
    /// The level needs something from a later release, which the message names. Other levels may still load.
    Unsupported,
    /// The save or the file is of another level, or of another version of it.
    OtherLevel,
    /// The move is not legal, and has changed nothing. It may have events, as a swap that goes back does.
    IllegalMove,
    /// The call is for the other kind of puzzle.
    OtherPuzzle,
    /// The library has a fault. Free the handle, and please report the message.
    Fault,
}

/// Why a call failed.
pub(crate) struct Failure {
    code: CluefallCode,
    message: String,
}

impl Failure {
    pub(crate) fn new(code: CluefallCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn bad_argument(message: String) -> Self {
        Self::new(CluefallCode::BadArgument, message)
    }

    fn null(name: &str) -> Self {
        Self::new(CluefallCode::Null, format!("`{name}` is null"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Damaged(_) | Error::UnplayableSave { .. } => CluefallCode::Damaged,
            Error::Unsupported { .. } => CluefallCode::Unsupported,
            Error::OtherLevel { .. } | Error::OtherVersion { .. } => CluefallCode::OtherLevel,
            Error::NoSuchLevel { .. } | Error::InOwnFile(_) | Error::CannotStart(_) | Error::NotAMove(_) => {
                CluefallCode::BadArgument
            }
        };
        Self::new(code, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Returns the message of this thread's latest call that failed, or an empty text. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn cluefall_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a call.
pub(crate) fn call(body: impl FnOnce() -> Result<(), Failure>) -> CluefallCode {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => CluefallCode::Ok,
        Ok(Err(failure)) => report(failure),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            report(Failure::new(CluefallCode::Fault, text.unwrap_or("the library panicked")))
        }
    }
}

fn report(failure: Failure) -> CluefallCode {
    // A thread that is ending has nowhere to keep the message.
    _ = MESSAGE.try_with(|message| message.replace(c_string(&failure.message)));
    failure.code
}

/// A text for C, with U+FFFD for each NUL, which would end it early.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// What a handle points to.
pub(crate) unsafe fn handle<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T, Failure> {
    // SAFETY: the pointer is null, or a live handle that nothing else is using.
    unsafe { pointer.as_mut() }.ok_or_else(|| Failure::null(name))
}

/// Frees a handle, unless it is null.
pub(crate) unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: every handle is made by `Box::into_raw`, and is freed once.
        drop(unsafe { Box::from_raw(pointer) });
    }
}

/// The place for a result, once it holds `blank`, which a failed call leaves there.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, blank: T, name: &str) -> Result<&'a mut T, Failure> {
    if pointer.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: the pointer is valid for a `T`, and is written before it is borrowed, since C may not have set it.
    unsafe {
        pointer.write(blank);
        Ok(&mut *pointer)
    }
}

/// Runs a call that makes a handle.
pub(crate) unsafe fn give_handle<T>(
    result: *mut *mut T,
    name: &str,
    make: impl FnOnce() -> Result<T, Failure>,
) -> CluefallCode {
    call(|| {
        // SAFETY: the crate's rule for pointers.
        let result = unsafe { output(result, ptr::null_mut(), name) }?;
        *result = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

/// Runs a call that gives a list, which a handle keeps.
pub(crate) unsafe fn give_list<'a, H: 'a, T: 'a>(
    (owner, name): (*mut H, &str),
    items: *mut *const T,
    count: *mut usize,
    list: impl FnOnce(&'a mut H) -> Result<&'a [T], Failure>,
) -> CluefallCode {
    call(|| {
        // SAFETY: the crate's rule for pointers.
        let (items, count, owner) =
            unsafe { (output(items, ptr::null(), "items"), output(count, 0, "count"), handle(owner, name)) };
        let (items, count) = (items?, count?);
        let list = list(owner?)?;
        *items = if list.is_empty() { ptr::null() } else { list.as_ptr() };
        *count = list.len();
        Ok(())
    })
}

/// Runs a call that gives a pointer to something that a handle keeps.
pub(crate) unsafe fn give_pointer<'a, H: 'a, T>(
    (owner, name): (*mut H, &str),
    result: *mut *const T,
    find: impl FnOnce(&'a mut H) -> Result<*const T, Failure>,
) -> CluefallCode {
    call(|| {
        // SAFETY: the crate's rule for pointers.
        let (result, owner) = unsafe { (output(result, ptr::null(), "result")?, handle(owner, name)?) };
        *result = find(owner)?;
        Ok(())
    })
}

/// The text of a pack, a level or a save.
pub(crate) unsafe fn file_text<'a>(bytes: *const c_char, length: usize) -> Result<&'a str, Failure> {
    if bytes.is_null() {
        return Err(Failure::null("text"));
    }
    if isize::try_from(length).is_err() {
        return Err(Failure::bad_argument(format!("no text has the length {length}")));
    }
    // SAFETY: the pointer is valid for `length` bytes.
    str::from_utf8(unsafe { slice::from_raw_parts(bytes.cast(), length) }).map_err(|error| {
        let message =
            format!("this is not UTF-8 text from byte {} on: save the file as UTF-8", error.valid_up_to());
        Failure::new(CluefallCode::Damaged, message)
    })
}

/// A short text that ends in a NUL.
pub(crate) unsafe fn word<'a>(text: *const c_char, name: &str) -> Result<&'a str, Failure> {
    if text.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: the pointer is valid up to a NUL.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Failure::bad_argument(format!("`{name}` is not UTF-8 text")))
}

/// Texts for C, each of which stays in its place while this lasts.
#[derive(Default)]
pub(crate) struct Texts(Vec<CString>);

impl Texts {
    pub(crate) fn keep(&mut self, text: &str) -> *const c_char {
        self.0.push_mut(c_string(text)).as_ptr()
    }
}

/// A list for C, with the texts that its items point to.
pub(crate) struct List<T> {
    items: Vec<T>,
    texts: Texts,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), texts: Texts::default() }
    }
}

impl<T> List<T> {
    /// Replaces the items with those that `fill` adds.
    pub(crate) fn refill(&mut self, fill: impl FnOnce(&mut Vec<T>, &mut Texts)) -> &[T] {
        self.items.clear();
        self.texts.0.clear();
        fill(&mut self.items, &mut self.texts);
        &self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_its_message() {
        assert_eq!(call(|| panic!("out of {}", 3)), CluefallCode::Fault);
        assert_eq!(MESSAGE.take().to_str(), Ok("out of 3"));
    }
}
