//! The fast path through one whole value, for plain JSON that lies in the window.
//!
//! It keeps its state in locals, tracks no positions and reports no errors. At anything out of the
//! ordinary it gives up and leaves no trace, and the decoder's steps read the same value and decide.
//! So what it passes is valid under any options: it has no duplicate name, comment or invalid UTF-8,
//! and nests at most [`FAST_PATH_DEPTH`] deep.

use alloc::vec::Vec;

use super::Decoder;
use super::scanned::{Padded, quick_string};
use super::shapes::{NO_SHAPE, Shape, Shapes};
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::text::grammar::Container;
use crate::text::names::Names;
use crate::wire::{boolean, chunk, is_whitespace, number, skip_whitespace};

pub(crate) const FAST_PATH_DEPTH: usize = 64;

/// Takes the pieces of a value in order; the defaults keep nothing. `None` gives up.
pub(crate) trait Collector {
    /// Whether strings are to be unescaped.
    const KEEPS_TEXT: bool = false;

    /// An element of an array comes next.
    #[inline]
    fn element(&mut self) {}

    #[inline]
    fn name(&mut self, _name: Padded<'_>) {}

    #[inline]
    fn string(&mut self, _text: Padded<'_>) {}

    /// Reads the number at `pos`, which some byte must follow, and returns its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, bytes: &[u8], pos: usize) -> Option<usize> {
        number::end_of(bytes, pos)
    }

    #[inline]
    fn literal(&mut self, _value: Option<bool>) {}

    #[inline]
    fn open(&mut self, _container: Container, _pos: usize) {}

    #[inline]
    fn close(&mut self, _container: Container) -> Option<()> {
        Some(())
    }
}

impl Collector for () {}

/// Marks the state of an array, whose other bits are the shape of the member that it is in.
const IN_ARRAY: Shape = 1 << 15;

/// The parts of a decoder that the fast path uses.
struct FastPath<'a> {
    shapes: &'a mut Shapes,
    names: &'a mut Names,
    scratch: &'a mut Vec<u8>,
    /// How many containers are open around the value, and how many more may be.
    outer_depth: usize,
    most_depth: usize,
}

/// Where the text after an opening brace or a member's value has led.
enum Step {
    /// To the value of a member, at this position.
    Member(Shape, usize),
    /// Past the closing brace, to this position.
    End(usize),
    Stuck,
}

impl Decoder<'_> {
    /// The end of the value at `pos`, if the fast path gets there. The names in it are likely to be
    /// those that were last seen in the value of the `member`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn try_skip(&mut self, pos: usize, member: Shape) -> Option<usize> {
        match self.byte(pos) {
            b'[' | b'{' => self.try_container(pos, member, &mut ()),
            _ if self.options.has(GENERAL_PATHS_ONLY) => None,
            first => scalar(self.input.bytes(), pos, first, &mut self.scratch, &mut ()),
        }
    }

    /// Gives the array or object at `pos` to `collector`, and returns its end. After `None`, the
    /// collector has had only a part.
    #[inline]
    pub(crate) fn try_collect(
        &mut self,
        pos: usize,
        collector: &mut impl Collector,
    ) -> Option<usize> {
        self.try_container(pos, self.stack.top.shape, collector)
    }

    #[inline(never)]
    fn try_container(
        &mut self,
        pos: usize,
        member: Shape,
        collector: &mut impl Collector,
    ) -> Option<usize> {
        // No byte is read in vain twice, however deep it lies.
        if self.offset_of(pos) < self.fast_path_from || self.options.has(GENERAL_PATHS_ONLY) {
            return None;
        }
        let (mut bytes, outer_depth) = (self.input.bytes(), self.stack.depth());
        if !self.in_call {
            // No call has set a limit. Within this much, no token and no sum of names can be too large.
            let most = self.options.get_max_value_bytes();
            let reach = pos.saturating_add(most.saturating_sub(self.names.input_bytes()));
            bytes = bytes.get(..reach).unwrap_or(bytes);
        }
        let most_depth = self.options.get_max_depth().saturating_sub(outer_depth);
        let mut path = FastPath {
            shapes: &mut self.shapes,
            names: &mut self.names,
            scratch: &mut self.scratch,
            outer_depth,
            most_depth: most_depth.min(FAST_PATH_DEPTH),
        };
        let outcome = path.read(bytes, pos, member, collector);
        if let Err(reached) = outcome {
            self.names.close_to(outer_depth);
            self.fast_path_from = self.offset_of(reached + 1);
        }
        outcome.ok()
    }
}

impl FastPath<'_> {
    /// Returns the end of the container at `pos`, or how far it got. In an object, `state` is the
    /// shape so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<C: Collector>(
        &mut self,
        bytes: &[u8],
        mut pos: usize,
        mut state: Shape,
        collector: &mut C,
    ) -> Result<usize, usize> {
        let (mut outer, mut depth) = ([NO_SHAPE; FAST_PATH_DEPTH], 0);
        let byte = |pos: usize| bytes.get(pos).copied().ok_or(pos);
        'value: loop {
            match byte(pos)? {
                b'[' if depth < self.most_depth => {
                    (outer[depth % FAST_PATH_DEPTH], depth) = (state, depth + 1);
                    collector.open(Container::Array, pos);
                    (state, pos) = (state | IN_ARRAY, pos + 1);
                    if byte(pos)? <= b' ' {
                        pos = skip_whitespace(bytes, pos);
                    }
                    if byte(pos)? != b']' {
                        collector.element();
                        continue 'value;
                    }
                }
                b'{' if depth < self.most_depth => {
                    (outer[depth % FAST_PATH_DEPTH], depth) = (state, depth + 1);
                    collector.open(Container::Object, pos);
                    match self.step::<C, true>(bytes, pos, state & !IN_ARRAY, depth, collector) {
                        Step::Member(shape, value) => {
                            (state, pos) = (shape, value);
                            continue 'value;
                        }
                        // Back to the brace, for the loop below to close.
                        Step::End(end) => (state, pos) = (NO_SHAPE, end - 1),
                        Step::Stuck => return Err(pos),
                    }
                }
                b' ' | b'\n' | b'\r' | b'\t' => {
                    pos = skip_whitespace(bytes, pos);
                    continue 'value;
                }
                first => pos = scalar(bytes, pos, first, self.scratch, collector).ok_or(pos)?,
            }
            loop {
                if state & IN_ARRAY != 0 {
                    if byte(pos)? <= b' ' {
                        pos = skip_whitespace(bytes, pos);
                    }
                    pos += 1;
                    match byte(pos - 1)? {
                        b',' => {
                            collector.element();
                            continue 'value;
                        }
                        b']' => collector.close(Container::Array).ok_or(pos)?,
                        _ => return Err(pos),
                    }
                } else {
                    match self.step::<C, false>(bytes, pos, state, depth, collector) {
                        Step::Member(shape, value) => {
                            (state, pos) = (shape, value);
                            continue 'value;
                        }
                        Step::End(end) => pos = end,
                        Step::Stuck => return Err(pos),
                    }
                    if state == NO_SHAPE {
                        self.names.close_to(self.outer_depth + depth - 1);
                    }
                    collector.close(Container::Object).ok_or(pos)?;
                }
                depth -= 1;
                if depth == 0 {
                    return Ok(pos);
                }
                state = outer[depth % FAST_PATH_DEPTH];
            }
        }
    }

    /// Goes on from an object's opening brace if `IS_FIRST`, and else from the end of a value in it.
    /// When the shapes predict the text, one comparison takes the comma, the whitespace, the name
    /// and the colon, and shows that the name is no duplicate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step<C: Collector, const IS_FIRST: bool>(
        &mut self,
        bytes: &[u8],
        pos: usize,
        from: Shape,
        depth: usize,
        collector: &mut C,
    ) -> Step {
        let Some((shape, node)) = self.shapes.predict(from, IS_FIRST, bytes, pos) else {
            return self
                .unpredicted::<C, IS_FIRST>(bytes, pos, from, depth, collector)
                .unwrap_or(Step::Stuck);
        };
        match node.name() {
            Some(name) => {
                collector.name(name);
                Step::Member(shape, pos + node.len())
            }
            None => Step::End(pos + node.len()),
        }
    }

    /// As [`step`](Self::step), a token at a time. The shapes learn from it.
    #[inline(never)]
    fn unpredicted<C: Collector, const IS_FIRST: bool>(
        &mut self,
        bytes: &[u8],
        start: usize,
        from: Shape,
        depth: usize,
        collector: &mut C,
    ) -> Option<Step> {
        // The processor predicts a short gap, and need not wait for a scan of it.
        let token = |pos: usize| {
            for pos in pos..pos + 4 {
                if !is_whitespace(*bytes.get(pos)?) {
                    return Some(pos);
                }
            }
            Some(skip_whitespace(bytes, pos)).filter(|&pos| pos < bytes.len())
        };
        let is_on_path = IS_FIRST || from != NO_SHAPE;
        let mut quote = token(start + usize::from(IS_FIRST))?;
        match bytes[quote] {
            b'}' => {
                if is_on_path {
                    self.shapes
                        .learn(from, IS_FIRST, &bytes[start..=quote], None);
                }
                return Some(Step::End(quote + 1));
            }
            _ if IS_FIRST => {}
            b',' => quote = token(quote + 1)?,
            _ => return None,
        }
        if bytes[quote] != b'"' {
            return None;
        }
        let (name, end) = quick_string::<true>(bytes, quote, self.scratch)?;
        let colon = token(end).filter(|&colon| bytes[colon] == b':')?;
        let value = colon + 1 + usize::from(bytes.get(colon + 1) == Some(&b' '));
        collector.name(name);

        let (name, depth) = (name.as_str().as_bytes(), self.outer_depth + depth);
        if is_on_path {
            let text = &bytes[start..value];
            if let Some(shape) = self.shapes.learn(from, IS_FIRST, text, Some(name)) {
                return Some(Step::Member(shape, value));
            }
            if !IS_FIRST {
                self.shapes.hand_over(from, depth, self.names, bytes);
            }
        }
        // An escape is always longer than what it stands for.
        let place = (name.len() == end - quote - 2).then_some(quote + 1);
        let is_new = self.names.insert(depth, name, place, bytes);
        is_new.then_some(Step::Member(NO_SHAPE, value))
    }
}

/// Reads the string, number or literal at `pos`, which starts with `first`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn scalar<C: Collector>(
    bytes: &[u8],
    pos: usize,
    first: u8,
    scratch: &mut Vec<u8>,
    collector: &mut C,
) -> Option<usize> {
    let (value, end) = match first {
        b'"' => {
            let (text, end) = match C::KEEPS_TEXT {
                true => quick_string::<true>(bytes, pos, scratch)?,
                false => quick_string::<false>(bytes, pos, scratch)?,
            };
            collector.string(text);
            return Some(end);
        }
        b'-' | b'0'..=b'9' => return collector.number(bytes, pos),
        b'n' if chunk(bytes, pos)? == b"null" => (None, pos + 4),
        _ => {
            let (value, len) = boolean(chunk(bytes, pos)?)?;
            (Some(value), pos + len)
        }
    };
    collector.literal(value);
    Some(end)
}
