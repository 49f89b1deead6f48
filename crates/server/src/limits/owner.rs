//! Whose share of a limited resource a request counts against, and how large a share is.

use std::net::IpAddr;

use crate::Identity;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    User(String),
    /// A caller who has not logged in. The address is unknown where the router is served without `ConnectInfo`.
    Network(Option<IpAddr>),
    /// The only client, as on stdio.
    Local,
}

impl Owner {
    pub fn of(caller: &Identity) -> Self {
        match (caller.subject(), caller.address) {
            (Some(subject), _) => Self::User(subject.into()),
            // One subscriber controls a whole IPv6 /64, so its addresses count as one.
            (None, Some(IpAddr::V6(address))) => {
                Self::Network(Some(IpAddr::V6((address.to_bits() >> 64 << 64).into())))
            }
            (None, None) if !caller.is_guest => Self::Local,
            (None, address) => Self::Network(address),
        }
    }

    /// The most that this owner may hold of `capacity`, while all others together hold `others`.
    ///
    /// An address may stand for all the users of a host or a proxy, so it gets more than a user. Its share is of what
    /// the others leave, so that a few addresses cannot take everything between them.
    pub fn share(&self, capacity: u64, others: u64) -> u64 {
        let left = capacity.saturating_sub(others);
        match self {
            Self::User(_) => left.min(capacity.div_ceil(4)),
            Self::Network(_) => left - left / 4,
            Self::Local => left,
        }
    }

    /// Whether this owner may add `amount` to a store. `usage` lists what the store holds, as owners and sizes.
    pub fn has_room<'a>(&self, amount: u64, capacity: u64, usage: impl Iterator<Item = (&'a Self, u64)>) -> bool {
        let mut own = amount;
        let mut others = 0;
        for (owner, size) in usage {
            *(if owner == self { &mut own } else { &mut others }) += size;
        }
        own <= self.share(capacity, others)
    }
}
