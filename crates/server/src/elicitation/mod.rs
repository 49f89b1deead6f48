//! Elicitation: questions to the user. They are sent as input-required results, or as requests if the client uses the
//! older handshake.

mod channel;
mod consent;
mod dialogue;
mod form;
mod question;

pub(crate) use channel::{ClientChannel, OpenQuestions};
pub(crate) use dialogue::{Answers, Dialogue, Signer};
pub(crate) use question::{Elicitor, Modes, Question, TIME_TO_ANSWER, none_came};
