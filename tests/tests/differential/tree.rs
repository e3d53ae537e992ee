//! JSON as a tree that may repeat a name, and that keeps each scalar's spelling.

use json_core::{Decoder, Kind, Options};
use tests::Random;

#[derive(Clone, Debug)]
pub enum Tree {
    Scalar(String),
    Array(Vec<Tree>),
    /// Each name is spelled as between its quotes.
    Object(Vec<(String, Tree)>),
}

impl Tree {
    pub fn parse(text: &str) -> Self {
        let options = Options::new().allow_duplicate_names(true);
        options.validate(text).expect(text);
        Self::read(&mut Decoder::from_slice(text, &options))
    }

    fn read(dec: &mut Decoder<'_>) -> Self {
        let open = dec.peek_kind().unwrap();
        if !matches!(open, Some(Kind::BeginArray | Kind::BeginObject)) {
            return Self::Scalar(dec.read_value().unwrap().as_str().into());
        }
        dec.read_token().unwrap();
        let (mut elements, mut members) = (Vec::new(), Vec::new());
        while !matches!(dec.peek_kind(), Ok(Some(Kind::EndArray | Kind::EndObject))) {
            if open == Some(Kind::BeginArray) {
                elements.push(Self::read(dec));
            } else {
                let name = dec.read_value().unwrap().as_str();
                members.push((name[1..name.len() - 1].to_owned(), Self::read(dec)));
            }
        }
        dec.read_token().unwrap();
        match open {
            Some(Kind::BeginArray) => Self::Array(elements),
            _ => Self::Object(members),
        }
    }

    /// The text, minimal, indented, or with whitespace anywhere.
    pub fn print(&self, random: &mut Random) -> String {
        let (gaps, after_colon): (&[&str], &[&str]) = match random.below(4) {
            0 => (&["\n    "], &[" "]),
            1 => (&["", "", "", " ", "\r\n\t"], &["", " ", "\n"]),
            _ => (&[""], &[""]),
        };
        let mut printer = Printer {
            text: String::new(),
            random,
            gaps,
            after_colon,
        };
        printer.value(self);
        printer.text
    }
}

struct Printer<'a> {
    text: String,
    random: &'a mut Random,
    gaps: &'a [&'a str],
    after_colon: &'a [&'a str],
}

impl Printer<'_> {
    fn value(&mut self, tree: &Tree) {
        match tree {
            Tree::Scalar(text) => self.text += text,
            Tree::Array(elements) => self.items('[', elements, ']', Self::value),
            Tree::Object(members) => self.items('{', members, '}', |printer, (name, value)| {
                printer.text.extend(["\"", name, "\""]);
                printer.rare_gap();
                printer.text.push(':');
                printer.text += printer.random.pick(printer.after_colon);
                printer.value(value);
            }),
        }
    }

    fn items<T>(&mut self, open: char, items: &[T], close: char, print: fn(&mut Self, &T)) {
        self.text.push(open);
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.rare_gap();
                self.text.push(',');
            }
            self.text += self.random.pick(self.gaps);
            print(self, item);
        }
        self.text += self.random.pick(self.gaps);
        self.text.push(close);
    }

    /// Whitespace where no formatter puts any.
    fn rare_gap(&mut self) {
        if self.gaps.len() > 1 {
            self.text += self.random.pick(self.gaps);
        }
    }
}
