//! The set-up that the manual gives for Neovim, in Neovim.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::{BASE, OPS};
use crate::project::Project;

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn a_session_with_the_manuals_configuration() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(package.join("../../docs/editor.md")).unwrap();
    let configuration = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let script = format!("{configuration}{}", include_str!("session.lua"));
    let ops = OPS.replace("\"$lhs `,`", "/* é😀 */ \"$lsh `,`");
    let project = Project::new(&[("base.td", BASE), ("ops.td", &ops), ("init.lua", &script)]);

    let programs = Path::new(env!("CARGO_BIN_EXE_opgen")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    let mut neovim = Command::new("nvim");
    neovim.args(["--clean", "--headless", "-n", "-l", "init.lua"]).current_dir(project.path(""));
    neovim.env(
        "PATH",
        env::join_paths([programs].into_iter().chain(env::split_paths(&path))).unwrap(),
    );
    neovim.envs(["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, project.path(".home"))));
    let output = neovim.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let expected = ops.replace("lsh", "lhs").replacen("lhs", "left", 3);
    assert_eq!(project.read("ops.td"), expected);
}
