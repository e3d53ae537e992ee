//! The types of other crates, other than their collections.

#[cfg(feature = "rust_decimal")]
const _: () = {
    use rust_decimal::Decimal;

    use super::serde_forms::{also_reading, like_sample, or_serde};
    use crate::schema::form::{Form, Number};

    fn own() -> Form {
        Form::Number(Number {
            least: Some(Decimal::MIN.mantissa().into()),
            most: Some(Decimal::MAX.mantissa().into()),
            ..Number::default()
        })
    }

    types! {
        [] Decimal => or_serde(true, own().into(), also_reading(like_sample(|| Decimal::new(15, 1)), &["string", "number"]));
    }
};

types! {
    #[cfg(feature = "arrayvec")]
    [const N: usize] arrayvec::ArrayString<N> => crate::schema::form::Form::String(Some(N));
    #[cfg(feature = "compact_str")]
    [] compact_str::CompactString => crate::schema::form::Form::String(None);
    #[cfg(feature = "serde_json")]
    [] serde_json::Value => crate::schema::form::Form::Any;
    // A URL's parser passes over blanks at its ends, and tabs and line breaks anywhere.
    #[cfg(feature = "url")]
    [] url::Url => super::scalars::standard("uri", r"^[\x00- ]*[A-Za-z][A-Za-z0-9+.\t\n\r-]*:");
    #[cfg(feature = "uuid")]
    [] uuid::Uuid => crate::schema::Schema::chosen(false, |renderer, _| {
        let hyphenated = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
        super::scalars::standard("uuid", match renderer.is_complete() {
            true => alloc::format!(r"^((urn:uuid:)?{hyphenated}|\{{{hyphenated}\}}|[0-9a-fA-F]{{32}})$"),
            false => alloc::format!("^{hyphenated}$"),
        })
    });
}
