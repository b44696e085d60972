//! The flags that fill in a call's operands and overloads.

use ptx_explorer_catalog::answer::Pick;

#[derive(clap::Args)]
pub struct PickArgs {
    /// A constant for the operand at position I (from 0), or of that name
    #[arg(long = "arg", value_name = "I=V", value_parser = assignment)]
    args: Vec<(String, String)>,
    /// A type for the next overload slot, such as p3, i64 or '<2 x half>'
    #[arg(long = "overload", value_name = "T")]
    overloads: Vec<String>,
    /// 32-bit pointers into shared, constant and local memory
    #[arg(long)]
    short_ptr: bool,
}

impl From<PickArgs> for Pick {
    fn from(PickArgs { args, overloads, short_ptr }: PickArgs) -> Self {
        Self { args, overloads, short_ptr }
    }
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (operand, value) =
        text.split_once('=').ok_or("write it as NAME=VALUE, such as multicast=1")?;
    Ok((operand.trim().into(), value.into()))
}
