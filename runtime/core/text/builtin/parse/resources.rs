//! `dense_resource<key>`, and the `{-# ... #-}` section that holds its data.

use super::numbers::hex_bytes;
use crate::attributes::{AttrData, Blob, ExternalResources, ExternalValue, Resource};
use crate::lexer::{Token, TokenKind};
use crate::text::Parser;
use crate::{Attribute, Identifier, Operation, Result, Type};

impl<'a> Parser<'a> {
    pub(super) fn resource_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        self.bump();
        self.expect_or("<", "expected '<' after 'dense_resource'")?;
        let resource = self.resource()?;
        self.expect_or(">", "expected '>'")?;
        let start = self.offset();
        let ty = self.known_or_spelled(ty)?.ok_or_else(|| self.wrong_token("expected ':'"))?;
        let ty = ty.cast(self.cx());
        let ty = ty.ok_or_else(|| {
            self.syntax_error_at(start, "`dense_resource` expected a shaped type")
        })?;
        Ok(Attribute::intern(self.cx(), AttrData::DenseResource { ty, resource }))
    }

    /// Reads a key. It names one resource throughout a file, and another in any other file.
    fn resource(&mut self) -> Result<Resource> {
        self.in_turn()?;
        let key = self.resource_key("resource")?;
        let known = self.builtin.resources.get(&key).copied();
        let resource =
            known.unwrap_or_else(|| Resource::declare(self.cx(), key.as_bytes(self.cx())));
        self.builtin.resources.insert(key, resource);
        Ok(resource)
    }

    fn resource_key(&mut self, section: &str) -> Result<Identifier> {
        match self.take(TokenKind::Identifier).or_else(|| self.take(TokenKind::String)) {
            Some(key) => Ok(self.contents(key)),
            None => {
                Err(self
                    .syntax_error(format_args!("expected identifier key for '{section}' entry")))
            }
        }
    }

    /// Reads the section that starts at the current `{-#`.
    pub(crate) fn file_metadata(&mut self) -> Result {
        self.bump();
        self.list_until("#-}", |p| {
            let key = p.metadata_key("expected identifier key in file metadata dictionary")?;
            let read_group = match key.text {
                "dialect_resources" => Self::dialect_resources,
                "external_resources" => Self::external_resources,
                unknown => {
                    let message =
                        format_args!("unknown key '{unknown}' in file metadata dictionary");
                    return Err(p.syntax_error_at(key.offset, message));
                }
            };
            p.expect_or("{", "expected '{'")?;
            p.list_until("}", |p| {
                let name = p.metadata_key("expected identifier key for 'resource' entry")?;
                p.expect_or("{", "expected '{'")?;
                read_group(p, name)
            })
        })
    }

    /// Leaves the file's external resources with its top operation, to be printed with it.
    pub(crate) fn keep_external_resources(&mut self, top: Operation) {
        let groups = std::mem::take(&mut self.builtin.external_resources);
        if !groups.is_empty() {
            self.cx_mut().interned.external_resources.insert(top, groups);
        }
    }

    fn metadata_key(&mut self, missing: &str) -> Result<Token<'a>> {
        let key = self.take(TokenKind::Identifier).ok_or_else(|| self.syntax_error(missing))?;
        self.expect_or(":", "expected ':'").map(|()| key)
    }

    fn dialect_resources(&mut self, dialect: Token<'a>) -> Result {
        match dialect.text {
            "builtin" => {}
            name if self.cx().dialect(name).is_some() => {
                return Err(self.syntax_error(format_args!(
                    "unexpected 'resource' section for dialect '{name}'"
                )));
            }
            name => {
                return Err(self
                    .syntax_error_at(dialect.offset, format_args!("dialect '{name}' is unknown")));
            }
        }
        self.list_until("}", |p| {
            let (start, resource) = (p.offset(), p.resource()?);
            p.expect_or(":", "expected ':'")?;
            let key = resource.key(p.cx());
            let blob = p.blob(key)?;
            resource.blob(p.cx()).set(blob).map_err(|_| {
                p.syntax_error_at(
                    start,
                    format_args!("redefinition of resource '{}'", key.as_str(p.cx())),
                )
            })
        })
    }

    fn external_resources(&mut self, owner: Token<'a>) -> Result {
        let mut entries = Vec::new();
        self.list_until("}", |p| {
            let key = p.resource_key("external_resources")?;
            p.expect_or(":", "expected ':'")?;
            let value = match p.token {
                Token { text: "true" | "false", .. } => {
                    ExternalValue::Bool(p.bump().text == "true")
                }
                token if token.text.starts_with("\"0x") => ExternalValue::Blob(p.blob(key)?),
                Token { kind: TokenKind::String, .. } => {
                    ExternalValue::String(p.bump().bytes().into_owned())
                }
                _ => {
                    return Err(p.syntax_error(format_args!(
                        "expected string value for key '{}'",
                        key.as_str(p.cx())
                    )));
                }
            };
            entries.push((key, value));
            Ok(())
        })?;
        if !entries.is_empty() {
            let owner = self.contents(owner);
            let groups = &mut self.builtin.external_resources;
            let place = *self.builtin.external_owners.entry(owner).or_insert_with(|| {
                groups.push(ExternalResources { owner, entries: Vec::new() });
                groups.len() - 1
            });
            groups[place].entries.extend(entries);
        }
        Ok(())
    }

    /// Reads hex data whose first four bytes are its alignment.
    fn blob(&mut self, key: Identifier) -> Result<Blob> {
        let token = self.bump();
        let error = |detail: &str| {
            let message = format_args!(
                "expected hex string blob for key '{}'{detail}",
                key.as_str(self.cx())
            );
            self.syntax_error_at(token.offset, message)
        };
        const ALIGNED: &str = " to encode alignment in first 4 bytes";
        let mut bytes = hex_bytes(token).ok_or_else(|| error(""))?;
        let alignment = u32::from_le_bytes(*bytes.first_chunk().ok_or_else(|| error(ALIGNED))?);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(error(&format!("{ALIGNED}, but got non-power-of-2 value: {alignment}")));
        }
        bytes.drain(..4);
        Ok(Blob { alignment: if bytes.is_empty() { 0 } else { alignment }, bytes })
    }
}
