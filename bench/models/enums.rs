//! An enum in each form but the internally tagged one, which is in `events`.

model! {
    enum Level {
        Trace, Debug, Information, Notice, Warning, Error, Critical, Alert, Emergency, Audit, Deprecated, Off,
    }
}

macro_rules! commands {
    ($($head:tt)*) => {
        model! {
            $($head)* {
                Stop,
                Wait(u32),
                Say(String),
                Move { x: i32, y: i32, relative: bool },
                Paint { layer: String, colour: [u32; 3], opacity: f64 },
            }
        }
    };
}

commands!(enum External);
commands!(#[form(tag = "op", content = "args")] enum Adjacent);

model! {
    #[form(untagged)]
    enum Scalar { Flag(bool), Whole(i64), Real(f64), Text(String) }
}

model! {
    #[form(untagged)]
    enum Message {
        Request { jsonrpc: String, id: u64, method: String, params: Position },
        Notification { jsonrpc: String, method: String, params: Position },
        Success { jsonrpc: String, id: u64, result: Vec<String> },
        Failure { jsonrpc: String, id: u64, error: Fault },
    }
}

model! {
    struct Position {
        uri: String,
        line: u32,
        character: u32,
    }

    struct Fault {
        code: i32,
        message: String,
    }
}
