//! `opgen lsp`: the language server.
//!
//! One thread handles the messages in order, and works out diagnostics whenever none is waiting.

mod findings;
mod inbox;
mod lines;
mod navigate;
mod prelude;
mod references;
mod rename;
mod view;
mod workspace;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use gen_lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams, TextDocumentContentChangeEvent as Change, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use opgen_codegen::__cli::Levels;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use self::inbox::{Event, Inbox};
use self::lines::Lines;
use self::workspace::Workspace;
use crate::input::LevelArgs;
use crate::project::{ProjectArgs, identity};
use crate::{print_diagnostics, uri};

#[derive(Args, Debug)]
pub struct Lsp {
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    levels: LevelArgs,
    /// Speak on standard input and output, as it always does. Some clients pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

/// Why a request has no answer.
enum Failure {
    /// An edit came first.
    Outdated,
    Refused(String),
    BadParams(serde_json::Error),
    UnknownMethod,
}

type Result<T> = std::result::Result<T, Failure>;

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

struct Server {
    workspace: Workspace,
    levels: Levels,
    /// The document that was edited last, whose diagnostics are the most urgent.
    edited: PathBuf,
}

impl Lsp {
    pub fn run(self) -> io::Result<ExitCode> {
        let inbox = Inbox::open()?;
        let Some(client) = initialize(&inbox)? else { return Ok(ExitCode::FAILURE) };
        let folders = client["workspaceFolders"].as_array().into_iter().flatten();
        let folders = folders.map(|folder| &folder["uri"]).chain([&client["rootUri"]]);
        let folders =
            folders.filter_map(|it| Some(identity(&uri::to_path(it.as_str()?)?))).collect();
        let workspace = Workspace::new(self.project, folders, Arc::clone(&inbox.has_edit));
        let mut server = Server { workspace, levels: self.levels.0, edited: PathBuf::new() };
        let watching = &client["capabilities"]["workspace"]["didChangeWatchedFiles"];
        let mut status = ExitCode::FAILURE;
        loop {
            while inbox.is_empty() && server.publish_next()? {}
            match inbox.next() {
                Event::Request(request) if request.method == "shutdown" => {
                    status = ExitCode::SUCCESS;
                    send(Response::new_ok(request.id, ()))?;
                }
                Event::Request(request) => send(server.answer(request))?,
                Event::Cancelled(id) => send(refusal(id, ErrorCode::RequestCanceled, "cancelled"))?,
                Event::Notification(it) if it.method == "exit" => return Ok(status),
                Event::Notification(it) if it.method == "initialized" => {
                    if watching["dynamicRegistration"] == true {
                        send(watch_files())?;
                    }
                }
                Event::Notification(notification) => server.notice(notification)?,
                Event::End => return Ok(status),
            }
        }
    }
}

/// Answers the client's first request, and gives what it says of itself.
fn initialize(inbox: &Inbox) -> io::Result<Option<Value>> {
    const INCREMENTAL: u8 = 2;
    loop {
        match inbox.next() {
            Event::Request(request) if request.method == "initialize" => {
                let capabilities = json!({
                    "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
                    "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                    "completionProvider": { "triggerCharacters": ["$", "\"", "/", "."] },
                    "definitionProvider": true,
                    "documentLinkProvider": {},
                    "documentSymbolProvider": true,
                    "hoverProvider": true,
                    "referencesProvider": true,
                    "renameProvider": { "prepareProvider": true },
                });
                let info = json!({ "name": "opgen", "version": env!("CARGO_PKG_VERSION") });
                let result = json!({ "capabilities": capabilities, "serverInfo": info });
                send(Response::new_ok(request.id, result))?;
                return Ok(Some(request.params));
            }
            Event::Request(Request { id, .. }) | Event::Cancelled(id) => {
                send(refusal(id, ErrorCode::ServerNotInitialized, "`initialize` comes first"))?;
            }
            Event::Notification(it) if it.method != "exit" => {}
            Event::Notification(_) | Event::End => return Ok(None),
        }
    }
}

fn watch_files() -> Request {
    let files = ["**/*.td", "**/build.rs", "**/tablegen_compile_commands.yml"];
    let registration = json!({
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": files.map(|glob| json!({ "globPattern": glob })) },
    });
    Request::new(
        0.into(),
        "client/registerCapability".into(),
        json!({ "registrations": [registration] }),
    )
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        self.turn_to_document(&params);
        self.workspace.check_disk();
        let answer = match method.strip_prefix("textDocument/") {
            Some("codeAction") => self.call(Self::code_actions, params),
            Some("completion") => self.call(Self::completion, params),
            Some("definition") => self.call(Self::definition, params),
            Some("documentLink") => self.call(Self::links, params),
            Some("documentSymbol") => self.call(Self::outline, params),
            Some("hover") => self.call(Self::hover, params),
            Some("prepareRename") => self.call(Self::prepare_rename, params),
            Some("references") => self.call(Self::references, params),
            Some("rename") => self.call(Self::rename, params),
            _ => Err(Failure::UnknownMethod),
        };
        self.workspace.drop_unused_units();
        match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Failure::Outdated) => {
                refusal(id, ErrorCode::ContentModified, "the text has changed")
            }
            Err(Failure::Refused(why)) => refusal(id, ErrorCode::RequestFailed, why),
            Err(Failure::BadParams(error)) => refusal(id, ErrorCode::InvalidParams, error),
            Err(Failure::UnknownMethod) => {
                refusal(id, ErrorCode::MethodNotFound, format!("there is no method `{method}`"))
            }
        }
    }

    fn turn_to_document(&mut self, params: &Value) {
        if let Some(uri) = params["textDocument"]["uri"].as_str() {
            self.workspace.turn_to(&uri.to_owned().into());
        }
    }

    fn call<P: DeserializeOwned, R: Serialize>(
        &mut self,
        handler: fn(&mut Self, P) -> Result<R>,
        params: Value,
    ) -> Result<Value> {
        Ok(json!(handler(self, from_value(params).map_err(Failure::BadParams)?)?))
    }

    fn notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        self.turn_to_document(&params);
        let handled = match &*method {
            "textDocument/didOpen" => from_value(params).map(|it| self.open(it)),
            "textDocument/didChange" => from_value(params).map(|it| self.change(it)),
            "textDocument/didClose" => from_value(params).map(|it| self.close(it)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.workspace.note_save();
                return Ok(());
            }
            _ => return Ok(()),
        };
        handled.unwrap_or_else(|error| {
            print_diagnostics(&format!("warning: `{method}` was left out: {error}\n"));
            Ok(())
        })
    }

    fn open(
        &mut self,
        DidOpenTextDocumentParams { text_document: it }: DidOpenTextDocumentParams,
    ) -> io::Result<()> {
        self.edited = self.workspace.path(&it.uri);
        self.workspace.open(it.uri, it.version, it.text);
        Ok(())
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) -> io::Result<()> {
        self.edited = self.workspace.path(&params.text_document.text_document_identifier.uri);
        let Some(document) = self.workspace.documents.get_mut(&self.edited) else { return Ok(()) };
        document.version = params.text_document.version;
        for change in params.content_changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(it) => {
                    document.text = Arc::new(it.text)
                }
                Change::TextDocumentContentChangePartial(it) => {
                    let (lines, text) =
                        (Lines::new(&document.text), Arc::make_mut(&mut document.text));
                    let [start, end] =
                        [it.range.start, it.range.end].map(|at| lines.offset(text, at));
                    text.replace_range(start..end.max(start), &it.text);
                }
            }
        }
        self.workspace.note_change(&self.edited);
        Ok(())
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) -> io::Result<()> {
        self.workspace.close(&self.workspace.path(&params.text_document.uri));
        publish(params.text_document.uri, None, Vec::new())
    }

    /// Sends the diagnostics of a document that lacks them, and tells whether there was one.
    fn publish_next(&mut self) -> io::Result<bool> {
        let waiting = self.workspace.documents.iter().filter(|(_, it)| !it.is_published);
        let Some(path) =
            waiting.map(|(path, _)| path).min_by_key(|&it| *it != self.edited).cloned()
        else {
            self.workspace.drop_unused_units();
            return Ok(false);
        };
        let Ok(diagnostics) = self.diagnostics(&path) else { return Ok(false) };
        let Some(document) = self.workspace.documents.get_mut(&path) else { return Ok(false) };
        document.is_published = true;
        publish(document.uri.clone(), Some(document.version), diagnostics).map(|()| true)
    }
}

fn publish(uri: Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) -> io::Result<()> {
    let params = PublishDiagnosticsParams { uri, version, diagnostics };
    send(Notification::new("textDocument/publishDiagnostics".into(), params))
}

fn refusal(id: RequestId, code: ErrorCode, why: impl ToString) -> Response {
    Response::new_err(id, code as i32, why.to_string())
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}
