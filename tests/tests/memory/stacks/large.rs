//! Values larger than the whole stack are built on the heap.

use std::rc::Rc;
use std::sync::Arc;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, unmarshal};

use super::on_each_stack;

const LEN: usize = 600_000;

type Cells = [u32; LEN];

fn array_of(item: &str, len: usize) -> String {
    format!("[{}{item}]", format!("{item},").repeat(len - 1))
}

fn is_all<T: PartialEq>(items: &[T], expected: T) -> bool {
    items.iter().all(|item| *item == expected)
}

/// `T` is a struct with a member `cells`, each of which is 7 in `sevens`. `all` tests each cell.
fn check<T: JsonUnmarshalOwned>(sevens: &str, all: fn(&T, u8) -> bool) {
    let input = format!(r#"{{"cells":{sevens}}}"#);
    assert!(all(&unmarshal("{}").unwrap(), 0));
    assert!(all(&unmarshal(r#"{"cells":null}"#).unwrap(), 0));
    let mut value: T = unmarshal(&input).unwrap();
    assert!(all(&value, 7));

    let error = json_core::unmarshal_into(r#"{"cells":true}"#, &mut value).unwrap_err();
    assert!(error.kind() == ErrorKind::WrongKind && all(&value, 7));
    json_core::unmarshal_into(r#"{"cells":null}"#, &mut value).unwrap();
    assert!(all(&value, 0));
    json_core::unmarshal_into(&input, &mut value).unwrap();
    assert!(all(&value, 7));
    json_core::unmarshal_into("null", &mut value).unwrap();
    assert!(all(&value, 0));
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Grid<T> {
    cells: T,
}

#[test]
fn behind_each_pointer() {
    on_each_stack(|| {
        let sevens = array_of("7", LEN);
        check::<Grid<Box<Cells>>>(&sevens, |grid, n| is_all(&*grid.cells, n.into()));
        check::<Grid<Rc<Cells>>>(&sevens, |grid, n| is_all(&*grid.cells, n.into()));
        let shared: Arc<Cells> = unmarshal(&sevens).unwrap();
        assert!(json_core::marshal(&shared).unwrap() == sevens);
    });
}

#[test]
fn in_a_vec_and_in_another_array() {
    on_each_stack(|| {
        let input = format!("[null,{}]", array_of("7", LEN));
        let rows: Vec<Cells> = unmarshal(&input).unwrap();
        assert!(is_all(&rows[0], 0) && is_all(&rows[1], 7));

        let mut rows: Box<[Cells; 3]> = Options::v1().unmarshal("[[1]]").unwrap();
        assert_eq!((rows[0][0], rows[0][1], rows[2][0]), (1, 0, 0));
        Options::v1().unmarshal_into("[[2,3]]", &mut rows).unwrap();
        assert_eq!((rows[0][0], rows[0][1], rows[2][0]), (2, 3, 0));

        let errors = json_core::unmarshal_all::<Vec<Cells>>("[[true],[]]")
            .err()
            .unwrap();
        assert_eq!(errors[0].pointer().as_str(), "/0/0");
    });
}

#[test]
fn bytes() {
    const BYTES: usize = 2_400_000;

    #[derive(JsonUnmarshal)]
    struct Hex {
        #[json(format = "hex")]
        cells: Box<[u8; BYTES]>,
    }

    on_each_stack(|| {
        let base64 = format!("\"{}\"", "BwcH".repeat(BYTES / 3));
        check::<Grid<Box<[u8; BYTES]>>>(&base64, |grid, n| is_all(&*grid.cells, n));
        let hex = format!("\"{}\"", "07".repeat(BYTES));
        check::<Hex>(&hex, |hex, n| is_all(&*hex.cells, n));
    });
}

#[test]
fn in_a_struct_that_is_on_the_heap() {
    type Inline = Grid<Cells>;

    #[derive(JsonUnmarshal)]
    struct Embedding {
        #[json(embed)]
        grid: Box<Inline>,
    }

    #[derive(JsonUnmarshal)]
    struct Newtype(Cells);

    on_each_stack(|| {
        let sevens = array_of("7", LEN);
        check::<Box<Inline>>(&sevens, |grid, n| is_all(&grid.cells, n.into()));
        check::<Embedding>(&sevens, |outer, n| is_all(&outer.grid.cells, n.into()));

        let absent: Grid<Arc<Inline>> = unmarshal("{}").unwrap();
        assert!(is_all(&absent.cells.cells, 0));
        let absent: Grid<Box<Newtype>> = unmarshal("{}").unwrap();
        assert!(is_all(&absent.cells.0, 0));
        let grids: Vec<Inline> = unmarshal("[{},null]").unwrap();
        assert!(grids.len() == 2 && is_all(&grids[1].cells, 0));
    });
}

#[test]
fn behind_a_pointer_in_a_variant() {
    macro_rules! check_variant {
        ($(#[$tagging:meta])? $input:literal) => {{
            #[derive(JsonUnmarshal)]
            $(#[$tagging])?
            enum Shape {
                Grid { cells: Box<Cells> },
                Dot { at: u8 },
            }
            let shape: Shape = unmarshal($input).unwrap();
            assert!(matches!(shape, Shape::Grid { cells } if is_all(&*cells, 0)));
        }};
    }

    on_each_stack(|| {
        check_variant!(r#"{"Grid":{}}"#);
        check_variant!(
            #[json(tag = "t")]
            r#"{"t":"Grid"}"#
        );
    });
}
