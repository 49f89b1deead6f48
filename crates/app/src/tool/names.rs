//! Works out the prefix that a gateway adds to tool names.
//!
//! A gateway lists a server's tools under a prefix, such as `crm_`, and knows them by no other name. The prefix is
//! found by comparing the host's name for the opening tool with the server's.

use std::cell::{Cell, RefCell};

use mcp_widget_protocol::TOOL_NAME_META;

use super::received::Received;
use crate::failure::says;
use crate::json::Json;
use crate::transport::Refusal;

const INVALID_PARAMS: i32 = -32602;

/// What is known about the name of the tool that opened the widget.
#[derive(Default)]
pub(crate) struct Names {
    from_host: RefCell<String>,
    /// The name in a result's `_meta`, which other servers do not set and some hosts strip.
    from_server: RefCell<Option<String>>,
    /// The tools whose results the widget shows.
    contracts: RefCell<Vec<Contract>>,
    /// Whether calls need the prefix, or `None` until a call has shown that. Some hosts use a prefix only for display.
    pub needs_prefix: Cell<Option<bool>>,
}

#[derive(Clone, Copy)]
pub(super) struct Contract {
    pub name: &'static str,
    pub fits: fn(&Received) -> bool,
}

impl Names {
    pub(super) fn learn_from_host(&self, name: &str) {
        if self.from_host.borrow().is_empty() {
            self.from_host.replace(name.into());
        }
    }

    pub(super) fn learn_from_server(&self, name: &str) {
        self.from_server.replace(Some(name.into()));
    }

    pub(super) fn add_contract(&self, contract: Contract) {
        let mut contracts = self.contracts.borrow_mut();
        if contracts.iter().all(|known| known.name != contract.name) {
            contracts.push(contract);
        }
    }

    pub(super) fn has_contracts(&self) -> bool {
        !self.contracts.borrow().is_empty()
    }

    /// Returns the server's name for the tool. If the server has not sent it, this is the longest contract name that
    /// the host's name ends with.
    pub(super) fn unprefixed(&self) -> Option<String> {
        self.from_server.borrow().clone().or_else(|| {
            let contracts = self.contracts.borrow();
            let names = contracts.iter().map(|contract| contract.name);
            names.filter(|name| self.prefix_before(name).is_some()).max_by_key(|name| name.len()).map(Into::into)
        })
    }

    /// The name under which the host lists another tool of the same server, if that differs from the server's.
    pub fn prefixed(&self, tool: &str) -> Option<String> {
        let prefix = self.prefix_before(&self.unprefixed()?)?;
        (!prefix.is_empty() && self.needs_prefix.get() != Some(false)).then(|| prefix + tool)
    }

    fn prefix_before(&self, name: &str) -> Option<String> {
        let from_host = self.from_host.borrow();
        let prefix = from_host.strip_suffix(name)?;
        (!prefix.as_bytes().last().is_some_and(u8::is_ascii_alphanumeric)).then(|| prefix.into())
    }

    /// Returns whether `result` belongs to a tool that the widget does not show, while `shown` belongs to one that it
    /// does.
    pub(super) fn is_foreign(&self, result: &Received, shown: &Received) -> bool {
        let contracts = self.contracts.borrow();
        let fits = |result| contracts.iter().any(|contract| (contract.fits)(result));
        let is_unknown = match result.tag(TOOL_NAME_META) {
            Some(name) => {
                self.unprefixed().as_ref() != Some(&name) && contracts.iter().all(|contract| contract.name != name)
            }
            None => !result.json.is_true("isError") && !result.is_partial() && !fits(result),
        };
        is_unknown && fits(shown)
    }
}

/// Whether the reply says that no tool ran because there is none called `name`. Gateways agree on no code for that.
pub(crate) fn is_unknown_tool(reply: &Result<Json, Refusal>, name: &str) -> bool {
    let text = match reply {
        Err(Refusal { code: Refusal::METHOD_NOT_FOUND | INVALID_PARAMS, .. }) => return true,
        Err(refusal) => refusal.message.clone(),
        Ok(result) if result.is_true("isError") => result.to_value()["content"][0]["text"]
            .as_str()
            .filter(|text| text.contains(name))
            .unwrap_or_default()
            .into(),
        Ok(_) => return false,
    };
    says(&text, "unknown tool|tool not found|no such tool|invalid tool name")
        || (text.contains(name) && says(&text, "unknown name|not found|does not exist"))
}
