//! The layouts that Go's `time` package names. Its other two, `RFC3339` and `RFC3339Nano`, are
//! [`rfc3339`](crate::rfc3339).

use super::Layout;

macro_rules! layouts {
    ($($name:ident = $pattern:literal;)*) => {$(
        #[doc = concat!("`", $pattern, "`")]
        pub static $name: Layout<'static> = Layout::new($pattern);
    )*};
}

layouts! {
    ANSIC = "Mon Jan _2 15:04:05 2006";
    UNIX_DATE = "Mon Jan _2 15:04:05 MST 2006";
    RUBY_DATE = "Mon Jan 02 15:04:05 -0700 2006";
    RFC822 = "02 Jan 06 15:04 MST";
    RFC822Z = "02 Jan 06 15:04 -0700";
    RFC850 = "Monday, 02-Jan-06 15:04:05 MST";
    RFC1123 = "Mon, 02 Jan 2006 15:04:05 MST";
    RFC1123Z = "Mon, 02 Jan 2006 15:04:05 -0700";
    KITCHEN = "3:04PM";
    STAMP = "Jan _2 15:04:05";
    STAMP_MILLI = "Jan _2 15:04:05.000";
    STAMP_MICRO = "Jan _2 15:04:05.000000";
    STAMP_NANO = "Jan _2 15:04:05.000000000";
    DATE_TIME = "2006-01-02 15:04:05";
    DATE_ONLY = "2006-01-02";
    TIME_ONLY = "15:04:05";
}
