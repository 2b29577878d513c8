//! Checks many files side by side, each through the root that suits it.

use std::collections::{HashMap, HashSet};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::{io, thread};

use opgen_codegen::__cli::{Levels, Loaded, Scope, on_deep_stack};

use crate::project::{Includes, Project, Projects, identity, is_skipped, shown, td_files};
use crate::report::Finding;

/// A file to check.
pub struct Target {
    /// As the user would spell it.
    path: PathBuf,
    pub identity: PathBuf,
    project: Arc<Project>,
    /// Whether it was only found in a directory, and so may be left to a file that includes it.
    is_found: bool,
    /// For a root of a file of compile commands, the folder of all those roots. What it includes from there is its own.
    tree: Option<PathBuf>,
}

/// The files that a path on the command line stands for.
pub fn targets(path: &Path, projects: &Projects) -> io::Result<Vec<Target>> {
    let target = |path: PathBuf, is_found| {
        let identity = identity(&path);
        Ok(Target { project: projects.of(&identity)?, path, identity, is_found, tree: None })
    };
    let found: Vec<_> = if path.is_dir() {
        let plain = |file: PathBuf| file.strip_prefix(".").unwrap_or(&file).to_owned();
        td_files(path, true).map(|file| target(plain(file?), true)).collect::<io::Result<_>>()?
    } else if path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("yml") || it.eq_ignore_ascii_case("yaml"))
    {
        let project = Arc::new(Project::described_by(path)?);
        let holds_all =
            |folder: &&Path| project.roots.iter().all(|root| root.path.starts_with(folder));
        let tree =
            project.roots.first().and_then(|root| root.path.ancestors().skip(1).find(holds_all));
        let roots = project.roots.iter().map(|root| Target {
            path: shown(&root.path),
            identity: root.path.clone(),
            project: Arc::clone(&project),
            is_found: false,
            tree: tree.map(Into::into),
        });
        roots.collect()
    } else {
        vec![target(path.to_owned(), false)?]
    };
    if found.is_empty() {
        return Err(io::Error::other(format!("there is no .td file in '{}'", path.display())));
    }
    Ok(found)
}

pub struct Survey<'a> {
    pub projects: &'a Projects,
    pub levels: &'a Levels,
    pub scope: Scope,
    pub color: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    /// The number that `--show-included` would add.
    pub hidden: usize,
    /// The found files that it covers.
    covered: Vec<PathBuf>,
}

impl Survey<'_> {
    /// Each finding once, in an order that does not depend on the threads.
    pub fn run(&self, targets: &[Target]) -> io::Result<Outcome> {
        let found = targets.iter().filter(|it| it.is_found).map(|it| it.identity.clone());
        let includes = Includes::scan(found);
        let (included, roots): (Vec<_>, Vec<_>) = targets.iter().partition(|it| {
            let is_included = includes.includers(&it.identity).next().is_some();
            it.is_found && is_included && !it.project.has_root(&it.identity)
        });
        let mut outcomes = in_parallel(&roots, |target| self.check(target, &includes))?;
        let covered: HashSet<_> = outcomes.iter().flat_map(|outcome| &outcome.covered).collect();
        let rest: Vec<_> =
            included.into_iter().filter(|it| !covered.contains(&it.identity)).collect();
        outcomes.extend(in_parallel(&rest, |target| self.check(target, &includes))?);

        let hidden = outcomes.iter().map(|outcome| outcome.hidden).sum();
        let mut findings: Vec<_> = outcomes.into_iter().flat_map(|it| it.findings).collect();
        // Two roots may spell the path of a shared include in two ways.
        let (mut seen, mut identities) = (HashSet::new(), HashMap::new());
        findings.retain(|Finding { place, lint, message, .. }| {
            let place = place.as_ref().map(|it| {
                let file = identities.entry(it.path.clone()).or_insert_with(|| identity(&it.path));
                (file.clone(), it.start)
            });
            seen.insert((place, *lint, message.clone()))
        });
        Ok(Outcome { findings, hidden, ..Outcome::default() })
    }

    fn check(&self, target: &Target, found: &Includes) -> Outcome {
        let Target { path, identity: file, project, .. } = target;
        let load = |path: &Path, file: &Path| self.projects.input(project, file).recover(path);
        let alone = load(path, file);
        let fragment = project.fragment(file, &alone, |root| load(&shown(root), root));
        let (loaded, position) = fragment.map_or((alone, 0), |it| (it.loaded, it.position));
        let mut outcome = self.examine(target, found, &loaded, position);
        for input in self.projects.other_inputs(project, file) {
            let other = self.examine(target, found, &input.recover(path), 0);
            outcome.findings.extend(other.findings);
            outcome.covered.extend(other.covered);
        }
        outcome
    }

    /// Checks the target, which is at `position` in `loaded`, and the found files that that has read.
    fn examine(
        &self,
        target: &Target,
        found: &Includes,
        loaded: &Loaded,
        position: usize,
    ) -> Outcome {
        let files = loaded.sources.files().iter().enumerate();
        let on_disk = files.filter(|(_, own)| !own.is_embedded());
        let is_own = |file: &PathBuf| match &target.tree {
            Some(tree) => file.starts_with(tree),
            None => target.is_found && found.files.contains(file),
        };
        let (mut own, covered): (Vec<_>, Vec<_>) = on_disk
            .map(|(position, own)| (position, identity(own.path())))
            .filter(|(position, own)| is_own(own) && !is_skipped(loaded, *position))
            .unzip();
        own.push(position);
        let report = loaded.check_files(self.levels, self.scope, &own);
        let findings = report.entries.iter().map(|it| Finding::new(it, report.sources, self.color));
        Outcome { findings: findings.collect(), hidden: report.hidden, covered }
    }
}

fn in_parallel<T: Sync, R: Send + Sync>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> io::Result<Vec<R>> {
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let worker = || {
        while let at = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(at)
        {
            results[at].get_or_init(|| work(item));
        }
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(|| on_deep_stack(worker))).collect();
        worker();
        others
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
}
