//! Questions to the user, by input-required results or, for a client of the older handshake, by requests.

mod channel;
mod consent;
mod dialogue;
mod form;
mod question;

pub(crate) use channel::{ClientChannel, OpenQuestions};
pub(crate) use dialogue::{Answers, Dialogue, Signer};
pub(crate) use question::{Elicitor, Modes, Question, TIME_TO_ANSWER, none_came};
