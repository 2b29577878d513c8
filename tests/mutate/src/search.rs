//! Random walks away from sample inputs.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{env, fs, io, process, thread};

use fastrand::Rng;

/// Whether an input was accepted, or what went wrong with it. Faults with the same first line count as one.
pub type Verdict = Result<bool, String>;

/// How many mutants are tried before the next sample is taken.
const WALK: usize = 12;

/// After this many seconds on one input, the process is ended.
const HANG: u32 = 120;

/// A search for inputs that `check` finds fault with, or panics on.
pub struct Search<'a> {
    /// The file that holds the input at hand, so that it outlasts a hang or a stack overflow.
    pub current: &'a Path,
    /// How many inputs to try, unless `OPGEN_FUZZ_SECONDS` gives a time.
    pub inputs: usize,
    /// Where the walks start.
    pub samples: &'a [String],
    /// Takes a step. The next one starts from there if the input is accepted.
    pub mutate: &'a dyn Fn(&mut Rng, &str) -> String,
    /// Gives an input to the code under test.
    pub check: &'a dyn Fn(&str) -> Verdict,
}

impl Search<'_> {
    /// Searches under the seed in `OPGEN_FUZZ_SEED`, or else a fixed one.
    ///
    /// # Panics
    ///
    /// With the shortest input for each fault. Also if the search proves nothing, since hardly an input was accepted.
    pub fn run(&self) {
        let mut rng = Rng::with_seed(setting("OPGEN_FUZZ_SEED").unwrap_or(0));
        let end = setting("OPGEN_FUZZ_SECONDS").map(|it| Instant::now() + Duration::from_secs(it));
        let mut file = fs::File::create(self.current).unwrap();
        let (progress, watched) = channel();
        let name = self.current.display().to_string();
        thread::spawn(move || watch(&watched, &name));

        let mut faults = BTreeMap::<String, (String, String)>::new();
        let (mut tried, mut accepted, mut text) = (0, 0, String::new());
        while end.map_or(tried < self.inputs, |end| Instant::now() < end) {
            if tried % WALK == 0 {
                text.clone_from(rng.choice(self.samples).expect("there are samples"));
            }
            let input = (self.mutate)(&mut rng, &text);
            file.rewind().and_then(|()| file.write_all(input.as_bytes())).unwrap();
            file.set_len(input.len() as u64).unwrap();
            progress.send(()).unwrap();
            tried += 1;
            match self.verdict(&input) {
                Ok(false) => {}
                Ok(true) => (accepted, text) = (accepted + 1, input),
                Err(fault) => {
                    let kind = fault.lines().next().unwrap_or_default().to_owned();
                    if !faults.contains_key(&kind) {
                        // A long search need not end before its findings are looked into.
                        println!("=== {fault}\n--- input\n{input}\n");
                    }
                    if faults.get(&kind).is_none_or(|(_, known)| input.len() < known.len()) {
                        faults.insert(kind, (fault, input));
                    }
                }
            }
        }
        println!("{tried} inputs, {accepted} accepted, {} faults", faults.len());
        let show = |(fault, input): &(String, String)| format!("=== {fault}\n--- input\n{input}\n");
        assert!(faults.is_empty(), "{}", String::from_iter(faults.values().map(show)));
        assert!(accepted > tried / 50, "only {accepted} of {tried} inputs were accepted");
    }

    fn verdict(&self, input: &str) -> Verdict {
        catch_unwind(AssertUnwindSafe(|| (self.check)(input))).unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            Err(format!("panic: {}", message.or(panic.downcast_ref().copied()).unwrap_or_default()))
        })
    }
}

fn setting(name: &str) -> Option<u64> {
    Some(env::var(name).ok()?.parse().unwrap_or_else(|error| panic!("{name}: {error}")))
}

/// Counts seconds one by one, so that the time in which the process is suspended is not taken for a hang.
fn watch(progress: &Receiver<()>, current: &str) {
    let mut idle = 0;
    while idle < HANG {
        thread::sleep(Duration::from_secs(1));
        idle += 1;
        loop {
            match progress.try_recv() {
                Ok(()) => idle = 0,
                Err(std::sync::mpsc::TryRecvError::Empty) => break,
                Err(std::sync::mpsc::TryRecvError::Disconnected) => return,
            }
        }
    }
    // `eprintln!` would be captured by the test harness, and lost.
    _ = writeln!(io::stderr(), "no answer after {HANG} s for the input in {current}");
    process::exit(1);
}
