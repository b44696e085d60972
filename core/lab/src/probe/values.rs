//! What the user types for an operand: a number, a list, or a formula of `lane`.

use ptx_explorer_launch::{Element, Fill, Number};

const LANE: &str = "lane";
/// From the loosest to the tightest, as in C.
const OPERATORS: [&[&str]; 6] =
    [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "%"]];
const DEEPEST: usize = 32;

#[derive(Clone, Copy)]
enum Value {
    Whole(i128),
    Real(f64),
}

impl Value {
    fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }
}

/// Reads a formula, and works it out for one lane as it goes.
struct Formula<'a> {
    rest: &'a str,
    lane: u32,
    /// `/` keeps the fraction.
    is_float: bool,
    depth: usize,
}

impl Formula<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.rest.trim() {
            "" => format!("{wanted} is missing at its end"),
            rest => format!("{wanted} is missing before `{rest}`"),
        }
    }

    fn number(&mut self) -> Result<Value, String> {
        let text = self.rest.trim_start();
        let mut end =
            text.find(|c: char| !c.is_ascii_alphanumeric() && c != '.').unwrap_or(text.len());
        if text[..end].ends_with('e')
            && text[..end - 1].parse::<f64>().is_ok()
            && text[end..].starts_with(['+', '-'])
        {
            end += 1 + text[end + 1..].bytes().take_while(u8::is_ascii_digit).count();
        }
        let word = &text[..end];
        let whole =
            word.strip_prefix("0x").map_or(word.parse(), |hex| i128::from_str_radix(hex, 16));
        let value = match word {
            "" => return Err(self.unexpected("a number or `lane`")),
            LANE => Ok(Value::Whole(self.lane.into())),
            _ => whole.map(Value::Whole).or_else(|_| word.parse().map(Value::Real)),
        };
        self.rest = &text[end..];
        value.map_err(|_| format!("`{word}` is not a number, nor `lane`"))
    }

    fn operand(&mut self) -> Result<Value, String> {
        self.depth += 1;
        let value = if self.depth > DEEPEST {
            Err("it is nested too deeply".into())
        } else if self.take("-") {
            self.operand().and_then(|value| self.apply(Value::Whole(0), "-", value))
        } else if self.take("(") {
            let value = self.expression(0)?;
            if self.take(")") { Ok(value) } else { Err(self.unexpected("`)`")) }
        } else {
            self.number()
        };
        self.depth -= 1;
        value
    }

    fn expression(&mut self, level: usize) -> Result<Value, String> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut value = self.expression(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            let right = self.expression(level + 1)?;
            value = self.apply(value, operator, right)?;
        }
        Ok(value)
    }

    fn apply(&self, left: Value, operator: &str, right: Value) -> Result<Value, String> {
        if let (Value::Whole(a), Value::Whole(b)) = (left, right)
            && !(self.is_float && operator == "/")
        {
            let shift = u32::try_from(b).ok().filter(|&by| by <= 64);
            let whole = match operator {
                "+" => a.checked_add(b),
                "-" => a.checked_sub(b),
                "*" => a.checked_mul(b),
                "/" => a.checked_div(b),
                "%" => a.checked_rem(b),
                "<<" => shift.and_then(|by| a.checked_mul(1 << by)),
                ">>" => shift.map(|by| a >> by),
                "&" => Some(a & b),
                "^" => Some(a ^ b),
                _ => Some(a | b),
            };
            let lane = self.lane;
            return whole
                .map(Value::Whole)
                .ok_or(format!("in lane {lane}, `{a} {operator} {b}` has no value"));
        }
        let (a, b) = (left.real(), right.real());
        Ok(Value::Real(match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => a / b,
            "%" => a % b,
            _ => return Err(format!("`{operator}` takes whole numbers")),
        }))
    }
}

/// Commas part the values, and so do blanks unless there is a formula among them.
fn items(text: &str) -> Vec<&str> {
    let has_formula = text.contains(LANE) || text.contains(['*', '/', '(', '<', '>']);
    let parts = text.split(|c: char| c == ',' || !has_formula && c.is_whitespace());
    parts.map(str::trim).filter(|item| !item.is_empty()).collect()
}

fn value(item: &str, element: Element, lane: u32) -> Result<Number, String> {
    let number = match item {
        "true" => 1.into(),
        "false" => 0.into(),
        _ if item.parse::<f64>().is_ok() || element.bits(&Number::typed(item)).is_ok() => {
            Number::typed(item)
        }
        _ => {
            let mut formula = Formula { rest: item, lane, is_float: element.is_float(), depth: 0 };
            let value = formula.expression(0)?;
            if !formula.rest.trim().is_empty() {
                return Err(formula.unexpected("an operator or a comma"));
            }
            Number::typed(&match value {
                Value::Whole(whole) => whole.to_string(),
                Value::Real(real) => format!("{real:?}"),
            })
        }
    };
    element.bits(&number).map(|_| number)
}

/// Whether the lanes may get different values.
pub fn varies(text: &str) -> bool {
    text.contains(LANE) || items(text).len() > 1
}

/// For a buffer in which each lane has `each` elements.
pub fn fill(text: &str, (element, each): (Element, u64), lanes: u32) -> Result<Fill, String> {
    let (items, room) = (items(text), each as usize * lanes as usize);
    if items.is_empty() || items.len() > room {
        let takes = if room == 1 { "one".into() } else { format!("1 to {room}") };
        return Err(format!("it has {} values, and this call takes {takes}", items.len()));
    }
    let count = if text.contains(LANE) { room } else { items.len() };
    let values =
        (0..count).map(|at| value(items[at % items.len()], element, (at as u64 / each) as u32));
    values.collect::<Result<_, _>>().map(Fill::List)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, element: Element) -> Result<String, String> {
        let Fill::List(numbers) = fill(text, (element, 1), 4)? else { unreachable!() };
        Ok(numbers.iter().map(Number::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn lists_and_formulas_are_read_as_people_write_them() {
        for (text, values) in [
            ("1 2 3", "1 2 3"),
            ("1 -2,3 ,", "1 -2 3"),
            ("31-lane", "31 30 29 28"),
            ("4 * lane + 1", "1 5 9 13"),
            ("lane^1", "1 0 3 2"),
            ("-(lane+1)/2", "0 -1 -1 -2"),
            ("1<<lane | 0x10", "17 18 20 24"),
            ("lane, 7", "0 7 2 7"),
            ("true false", "1 0"),
            (
                "9223372036854775807-lane%2",
                "9223372036854775807 9223372036854775806 9223372036854775807 9223372036854775806",
            ),
        ] {
            assert_eq!(read(text, Element::I64).as_deref(), Ok(values), "{text}");
        }
        assert_eq!(read("lane/2 + 1e-1", Element::F32).unwrap(), "0.1 0.6 1.1 1.6");
        assert_eq!(read("-0 nan 0x3f800000", Element::F32).unwrap(), "-0 nan 0x3f800000");
    }

    #[test]
    fn a_slip_is_named() {
        for (text, said) in [
            ("many", "`many` is not a number"),
            ("lane 2", "an operator or a comma is missing before `2`"),
            ("(lane", "`)` is missing at its end"),
            ("1/lane", "in lane 0, `1 / 0` has no value"),
            ("lane*100", "300 does not fit in u8"),
            ("1.5", "not a whole number"),
            ("1 2 3 4 5", "it has 5 values, and this call takes 1 to 4"),
        ] {
            let error = read(text, Element::U8).unwrap_err();
            assert!(error.contains(said), "{text}: {error}");
        }
    }

    #[test]
    fn whatever_is_read_fits_its_buffer() {
        let pieces = [
            "lane", "1", "0x", "9e", "e", ".", "(", ")", "-", "+", "*", "/", "<<", "%", ",", " ",
            "é",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        let mut read = 0;
        for _ in 0..20_000 {
            let text: String = (0..rng.usize(1..6)).filter_map(|_| rng.choice(pieces)).collect();
            let element = rng.choice(Element::ALL).unwrap();
            if let Ok(fill) = fill(&text, (element, 2), 4) {
                assert_eq!(
                    ptx_explorer_launch::Buffer::new(element, 8, fill).check(),
                    Ok(()),
                    "{text}"
                );
                read += 1;
            }
        }
        assert!(read > 500 && value(&"(".repeat(100_000), Element::U8, 0).is_err());
    }
}
