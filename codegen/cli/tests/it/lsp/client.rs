//! As much of an editor as the tests need. A place is given by the text that it stands before.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::project::Project;

pub struct Editor {
    pub project: Project,
    pub server: Child,
    output: BufReader<ChildStdout>,
    buffers: HashMap<String, String>,
    /// The last id of a request, or version of a buffer.
    count: i32,
}

impl Editor {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Project::new(files);
        let mut command = project.command(&["lsp"]);
        command.env("XDG_CACHE_HOME", project.path(".cache")).stderr(Stdio::null());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { project, server, output, buffers: HashMap::new(), count: 0 };
        let root = editor.uri("");
        editor.request("initialize", json!({ "capabilities": {}, "rootUri": root })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, file: &str) -> String {
        let folder = self.project.path("").canonicalize().unwrap();
        format!("file://{}", folder.join(file).display()).replace(' ', "%20")
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let message = Message::from(Notification::new(method.into(), params));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.count += 1;
        let message = Message::from(Request::new(self.count.into(), method.into(), params));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            if let Message::Response(response) = self.next() {
                return response.response_result;
            }
        }
    }

    fn next(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("the server has ended")
    }

    /// Puts text in a buffer, without waiting for its diagnostics.
    pub fn type_in(&mut self, file: &str, text: &str) {
        self.count += 1;
        let document = json!({ "uri": self.uri(file), "languageId": "tablegen", "version": self.count, "text": text });
        match self.buffers.insert(file.to_owned(), text.to_owned()) {
            None => self.notify("textDocument/didOpen", json!({ "textDocument": document })),
            Some(_) => {
                let params =
                    json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
                self.notify("textDocument/didChange", params);
            }
        }
    }

    /// Puts text in a buffer, and gives its diagnostics.
    pub fn show(&mut self, file: &str, text: &str) -> Vec<String> {
        self.type_in(file, text);
        self.diagnostics(file, Some(self.count))
    }

    pub fn open(&mut self, file: &str) -> Vec<String> {
        self.show(file, &self.project.read(file))
    }

    /// The next diagnostics of a file, each as `line:character: message`. Both count from 0.
    pub fn diagnostics(&mut self, file: &str, version: Option<i32>) -> Vec<String> {
        loop {
            if let Message::Notification(Notification { params, .. }) = self.next()
                && params["uri"] == self.uri(file)
                && version.is_none_or(|version| params["version"] == version)
            {
                let shown =
                    |it: &Value| format!("{}: {}", start(it), it["message"].as_str().unwrap());
                return params["diagnostics"].as_array().unwrap().iter().map(shown).collect();
            }
        }
    }

    /// Asks about the `|` in `place`, which less that is a piece of the buffer.
    pub fn ask(
        &mut self,
        method: &str,
        file: &str,
        place: &str,
        more: Value,
    ) -> Result<Value, ResponseError> {
        let text = &self.buffers[file];
        let offset = text.find(&place.replace('|', "")).unwrap() + place.find('|').unwrap_or(0);
        let before = &text[..offset];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let mut params = json!({
            "textDocument": { "uri": self.uri(file) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "includeDeclaration": false, "diagnostics": [], "triggerKind": 1 },
        });
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn list(&mut self, method: &str, file: &str, place: &str) -> Vec<Value> {
        self.ask(method, file, place, Value::Null).unwrap().as_array().unwrap().clone()
    }

    /// Each location as `file:line:character`.
    pub fn places(&mut self, method: &str, file: &str, place: &str) -> Vec<String> {
        let name = |it: &Value| it["uri"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        self.list(method, file, place)
            .iter()
            .map(|it| format!("{}:{}", name(it), start(it)))
            .collect()
    }

    /// The text of a file after a workspace edit. Its lines must be ASCII.
    pub fn edited(&self, file: &str, edit: &Value) -> String {
        let text = self.buffers.get(file).cloned().unwrap_or_else(|| self.project.read(file));
        let mut lines: Vec<_> = text.split('\n').map(str::to_owned).collect();
        for change in edit["changes"][self.uri(file)].as_array().into_iter().flatten().rev() {
            let number =
                |end: &str, part: &str| change["range"][end][part].as_u64().unwrap() as usize;
            let range = number("start", "character")..number("end", "character");
            lines[number("start", "line")]
                .replace_range(range, change["newText"].as_str().unwrap());
        }
        lines.join("\n")
    }
}

fn start(located: &Value) -> String {
    let start = &located["range"]["start"];
    format!("{}:{}", start["line"], start["character"])
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
