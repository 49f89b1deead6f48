//! Finds the id of a rejected message without buffering the message, even if it is not valid JSON.

use mcp_widget_protocol::Value;
use rmcp::model::RequestId;
use serde::Deserialize;

const MAX_MEMBER_BYTES: usize = 256;

/// Scans a message in pieces. It must see all of them, because some clients put the id last.
#[derive(Default)]
pub(crate) struct IdFinder {
    pub id: Option<RequestId>,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    /// The start of the current member of the outermost object.
    member: Vec<u8>,
}

impl IdFinder {
    /// Creates a finder that has already scanned `bytes`.
    pub fn after(bytes: &[u8]) -> Self {
        let mut finder = Self::default();
        finder.feed(bytes);
        finder
    }

    pub fn json_id(self) -> Option<Value> {
        self.id.map(RequestId::into_json_value)
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let is_structure = !self.in_string;
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' => self.is_escaped = self.in_string,
                b'"' => self.in_string = !self.in_string,
                _ => {}
            }
            if is_structure && self.depth == 1 && matches!(byte, b',' | b'}') {
                self.end_member();
            } else if self.depth > 0 && self.member.len() < MAX_MEMBER_BYTES {
                self.member.push(byte);
            }
            match byte {
                b'{' | b'[' if is_structure => self.depth += 1,
                b'}' | b']' if is_structure => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }

    fn end_member(&mut self) {
        #[derive(Deserialize)]
        struct Member {
            id: RequestId,
        }
        let object = [b"{", &self.member[..], b"}"].concat();
        if let Ok(Member { id }) = serde_json::from_slice(&object) {
            self.id = Some(id);
        }
        self.member.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_id_of_the_outermost_object_is_found() {
        for (line, id) in [
            (r#"{"params":{"id":1,"a":"\ud83d\",}"},"id":2}"#, Some(RequestId::Number(2))),
            (r#"{ "id" : "a,\"}", "method":"cu"#, Some(RequestId::String("a,\"}".into()))),
            (r#"{"method":"ping","id":12"#, None),
            (r#"[{"id":1},"#, None),
        ] {
            let mut finder = IdFinder::default();
            line.as_bytes().chunks(3).for_each(|piece| finder.feed(piece));
            assert_eq!(finder.id, id, "{line}");
        }
    }
}
