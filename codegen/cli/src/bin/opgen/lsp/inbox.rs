//! The client's messages. A thread reads ahead, so that an edit can cancel the work in hand.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;

use gen_lsp_types::{DidChangeTextDocumentNotification, Notification as _};
use lsp_server::{Message, Notification, Request, RequestId};

use crate::print_diagnostics;

pub enum Event {
    Request(Request),
    Notification(Notification),
    /// A request that was taken back before its turn.
    Cancelled(RequestId),
    /// The client has gone.
    End,
}

#[derive(Default)]
pub struct Inbox {
    queue: Mutex<VecDeque<Event>>,
    filled: Condvar,
    /// Whether an edit is waiting.
    pub has_edit: Arc<AtomicBool>,
}

impl Inbox {
    pub fn open() -> io::Result<Arc<Self>> {
        let inbox = Arc::new(Self::default());
        let reader = Arc::clone(&inbox);
        thread::Builder::new().name("inbox".into()).spawn(move || reader.read())?;
        Ok(inbox)
    }

    pub fn is_empty(&self) -> bool {
        self.queue().is_empty()
    }

    pub fn next(&self) -> Event {
        let queue = self.filled.wait_while(self.queue(), |queue| queue.is_empty());
        let mut queue = queue.expect("no thread has panicked");
        let event = queue.pop_front().unwrap_or(Event::End);
        self.has_edit.store(queue.iter().any(is_edit), Ordering::Relaxed);
        event
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<Event>> {
        self.queue.lock().expect("no thread has panicked")
    }

    fn read(&self) {
        let mut input = io::stdin().lock();
        loop {
            match Message::read(&mut input) {
                Ok(Some(Message::Request(request))) => self.push(Event::Request(request)),
                Ok(Some(Message::Notification(it))) if it.method == "$/cancelRequest" => {
                    self.cancel(&it)
                }
                Ok(Some(Message::Notification(it))) => self.push(Event::Notification(it)),
                Ok(Some(Message::Response(_))) => {}
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    print_diagnostics(&format!("warning: a message was left out: {error}\n"));
                }
                Ok(None) | Err(_) => return self.push(Event::End),
            }
        }
    }

    fn push(&self, event: Event) {
        let mut queue = self.queue();
        self.has_edit.fetch_or(is_edit(&event), Ordering::Relaxed);
        queue.push_back(event);
        self.filled.notify_one();
    }

    fn cancel(&self, notification: &Notification) {
        let Ok(id) = serde_json::from_value::<RequestId>(notification.params["id"].clone()) else {
            return;
        };
        let is_it =
            |event: &&mut Event| matches!(event, Event::Request(request) if request.id == id);
        if let Some(event) = self.queue().iter_mut().find(is_it) {
            *event = Event::Cancelled(id);
        }
    }
}

fn is_edit(event: &Event) -> bool {
    matches!(event, Event::Notification(it) if it.method == DidChangeTextDocumentNotification::METHOD.as_str())
}
