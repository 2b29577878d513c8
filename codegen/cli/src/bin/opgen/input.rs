//! The flags that every command which reads `.td` files shares.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use opgen_codegen::__cli::{Input, Levels};
use opgen_codegen::Level;

#[derive(Args, Clone, Debug)]
pub struct InputArgs {
    /// Search this directory for includes, before the embedded prelude
    #[arg(short = 'I', value_name = "DIR")]
    pub include_dirs: Vec<PathBuf>,
    /// Define this preprocessor macro
    #[arg(short = 'D', value_name = "NAME")]
    pub defines: Vec<String>,
}

impl From<InputArgs> for Input {
    fn from(InputArgs { include_dirs, defines }: InputArgs) -> Self {
        Input { include_dirs, defines, ..Input::default() }
    }
}

/// `--allow`, `--warn` and `--deny`. Their order matters, which a derived parser would lose.
#[derive(Debug, Default)]
pub struct LevelArgs(pub Levels);

const LEVEL_FLAGS: [(&str, Level, &str); 3] = [
    ("allow", Level::Allow, "Do not report this lint"),
    ("warn", Level::Warn, "Report this lint as a warning"),
    ("deny", Level::Deny, "Report this lint as an error; `--deny warnings` fails on any"),
];

impl Args for LevelArgs {
    fn augment_args(command: Command) -> Command {
        command.args(LEVEL_FLAGS.map(|(flag, _, help)| {
            let arg = Arg::new(flag).long(flag).value_name("LINT").help(help);
            arg.action(ArgAction::Append).value_delimiter(',')
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LevelArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self::default();
        args.update_from_arg_matches(matches)?;
        Ok(args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let mut choices = Vec::new();
        for (flag, level, _) in LEVEL_FLAGS {
            let names = matches.get_many::<String>(flag).into_iter().flatten();
            let positions = matches.indices_of(flag).into_iter().flatten();
            choices.extend(positions.zip(names).map(|(position, name)| (position, name, level)));
        }
        choices.sort_by_key(|&(position, ..)| position);
        choices
            .into_iter()
            .try_for_each(|(_, name, level)| self.0.set(name, level))
            .map_err(|unknown| clap::Error::raw(ErrorKind::InvalidValue, unknown))
    }
}
