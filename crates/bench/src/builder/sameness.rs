//! Whether two inputs are the same, though their type need not be `PartialEq`.

use castaway::cast;

/// `None` unless they are numbers or text, or one or two lists of such.
pub(super) fn are_equal<I>(first: &I, second: &I) -> Option<bool> {
    macro_rules! compare_as {
        ($($known:ty),*) => {$(
            if let (Ok(first), Ok(second)) = (cast!(first, &$known), cast!(second, &$known)) {
                return Some(first == second);
            }
        )*};
    }
    macro_rules! compare_lists_of {
        ($($item:ty),*) => {$(
            compare_as!($item, Vec<$item>, (Vec<$item>, Vec<$item>));
        )*};
    }
    compare_lists_of!(u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64, bool, char, String);
    None
}

#[test]
fn only_plain_types_are_compared() {
    assert_eq!(are_equal(&vec![1u32, 2], &vec![1, 2]), Some(true));
    assert_eq!(are_equal(&String::from("a"), &String::from("b")), Some(false));
    assert_eq!(are_equal(&(vec![1.0], vec![2.0]), &(vec![1.0], vec![3.0])), Some(false));
    assert_eq!(are_equal(&["a"], &["a"]), None);
}
