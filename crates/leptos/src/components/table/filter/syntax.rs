//! Parses a filter. Invalid text is an error, and ambiguous text gets a warning.

use super::FilterProblem;
use super::condition::{Condition, Operator, Test};
use super::resolve::Resolver;
use super::tokens::{COMPARING_SIGNS, OPERATOR_SIGNS, Token, first_token};
use crate::fold::fold;
use crate::locale::Locale;
use crate::words::{self, Word};
use crate::{Column, Dataset};

const MAX_BRACKET_DEPTH: usize = 32;
/// The most words that one value can have, as in `Saturday, 10 de mayo de 2031`.
const MAX_WORDS_OF_VALUE: usize = 6;
const AND: [&str; 2] = ["and", "&&"];
const OR: [&str; 2] = ["or", "||"];
/// Words that are operators in other query languages, but plain text in this one.
const FOREIGN_OPERATORS: [&str; 12] =
    ["not", "is", "in", "like", "between", "contains", "null", "&", "|", "+", "-", "/"];

type Parsed<T> = Result<T, FilterProblem>;

/// Parses `query`, and returns its condition with the first warning.
pub(super) async fn parse(query: &str, data: &Dataset, locale: &Locale) -> Parsed<(Condition, Option<FilterProblem>)> {
    let has_several_words = query.trim().contains(char::is_whitespace);
    let mut parser = Parser { data, resolver: Resolver::new(locale), rest: query, depth: 0, has_several_words };
    let condition = parser.alternatives().await?;
    Ok((condition, parser.resolver.note))
}

struct Parser<'a> {
    data: &'a Dataset,
    resolver: Resolver<'a>,
    rest: &'a str,
    depth: usize,
    has_several_words: bool,
}

impl<'a> Parser<'a> {
    async fn alternatives(&mut self) -> Parsed<Condition> {
        let mut alternatives = Vec::new();
        loop {
            let terms = self.terms().await?;
            if !terms.is_empty() {
                alternatives.push(Condition::All(terms));
            }
            if !self.take_keyword(OR) {
                // An unfinished filter matches all rows.
                return Ok(if alternatives.is_empty() {
                    Condition::All(Vec::new())
                } else {
                    Condition::Any(alternatives)
                });
            }
        }
    }

    /// Parses terms up to the next `or`. The first word is never a keyword, so that `or` finds Oregon.
    async fn terms(&mut self) -> Parsed<Vec<Condition>> {
        let mut terms = Vec::new();
        while !self.is_at_end() {
            terms.extend(self.term().await?);
            if !self.take_keyword(AND) && self.is_at(OR) {
                break;
            }
        }
        Ok(terms)
    }

    /// Parses one term. Returns `None` if it is unfinished.
    async fn term(&mut self) -> Parsed<Option<Condition>> {
        self.rest = self.rest.trim_start();
        if let Some((column, rest)) = self.column_at_start()? {
            self.rest = rest;
            return self.comparison(column).await;
        }
        match self.rest.strip_prefix('(') {
            Some(inside) => self.brackets(inside).await.map(Some),
            None => self.search().await,
        }
    }

    async fn brackets(&mut self, inside: &'a str) -> Parsed<Condition> {
        if self.depth == MAX_BRACKET_DEPTH {
            return Err(FilterProblem::refusal(words::FILTER_TOO_DEEP, &[]));
        }
        (self.rest, self.depth) = (inside, self.depth + 1);
        let condition = Box::pin(self.alternatives()).await?;
        self.depth -= 1;
        match self.rest.trim_start().strip_prefix(')') {
            Some(rest) => self.rest = rest,
            None => self.note(words::FILTER_UNFINISHED, "("),
        }
        Ok(condition)
    }

    /// The column whose name stands before the next operator, and the text from that operator on.
    fn column_at_start(&self) -> Parsed<Option<(usize, &'a str)>> {
        let token = self.peek();
        let (name, rest) = match self.rest.find(OPERATOR_SIGNS) {
            _ if token.is_quoted => (&*token.text, token.rest.trim_start()),
            Some(at) => (self.rest[..at].trim_end(), &self.rest[at..]),
            None => return Ok(None),
        };
        if name.is_empty() || !rest.starts_with(OPERATOR_SIGNS) {
            return Ok(None);
        }
        let columns = self.data.columns().iter().enumerate();
        let folded = fold(name);
        let mut named: Vec<_> = columns.filter(|(_, column)| fold(column.name().trim()) == folded.trim()).collect();
        if named.iter().any(|(_, column)| column.name() == name) {
            named.retain(|(_, column)| column.name() == name);
        }
        match named[..] {
            [] => Ok(None),
            [(column, _)] => Ok(Some((column, rest))),
            _ => Err(FilterProblem::refusal(words::FILTER_AMBIGUOUS, &[name])),
        }
    }

    async fn comparison(&mut self, at: usize) -> Parsed<Option<Condition>> {
        let column = &self.data.columns()[at];
        let (signs, rest) =
            self.rest.split_at(self.rest.find(|sign| !OPERATOR_SIGNS.contains(&sign)).unwrap_or(self.rest.len()));
        self.rest = rest;
        let value = self.peek();
        if value.text.is_empty() && !value.is_quoted {
            self.rest = value.rest;
            self.note(words::FILTER_UNFINISHED, signs);
            return Ok(None);
        }
        let operator =
            Operator::parse(signs).ok_or_else(|| FilterProblem::refusal(words::FILTER_NO_OPERATOR, &[signs]))?;
        let value = if value.is_quoted { value } else { self.longest_value(column) };
        self.rest = value.rest;
        self.note_loose_word(&value);
        let mut alternatives = vec![Condition::Column(at, self.resolver.comparison(column, operator, &value).await?)];
        while let Some(test) = self.further_value(column, operator).await {
            alternatives.push(Condition::Column(at, test));
        }
        Ok(Some(Condition::Any(alternatives)))
    }

    /// Parses the `or 2` of `qty = 1 or 2`. A value that may be meant for the column but does not apply gets a warning.
    async fn further_value(&mut self, column: &Column, operator: Operator) -> Option<Test> {
        let keyword = self.rest;
        let is_or = self.is_at(OR);
        self.rest = self.after(OR).or_else(|| self.after(AND))?.trim_start();
        let value = if self.peek().is_quoted { self.peek() } else { self.longest_value(column) };
        let is_lone_value = !value.text.is_empty()
            && !self.rest.starts_with('(')
            && matches!(self.column_at_start(), Ok(None))
            && !value.rest.trim_start().starts_with(OPERATOR_SIGNS)
            && (value.is_quoted || !value.text.contains(COMPARING_SIGNS));
        self.rest = keyword;
        if !is_lone_value {
            return None;
        }
        if is_or
            && matches!(operator, Operator::Equal | Operator::Contains)
            && let Some(test) = self.resolver.comparison_if_apt(column, operator, &value).await
        {
            self.rest = value.rest;
            self.note_loose_word(&value);
            return Some(test);
        }
        if is_or || value.text.trim_start_matches('-').starts_with(char::is_numeric) {
            self.note(words::FILTER_LOOSE_VALUE, &value.text);
        }
        None
    }

    /// Warns about a word directly after a value, since the user may have meant it as part of the value.
    fn note_loose_word(&mut self, value: &Token<'_>) {
        self.rest = self.rest.trim_start();
        let next = self.peek();
        let is_joined = self.is_at_end() || self.is_at(AND) || self.is_at(OR) || self.rest.starts_with('(');
        if !value.is_quoted && !next.is_quoted && !is_joined && matches!(self.column_at_start(), Ok(None)) {
            self.note(words::FILTER_LOOSE_WORD, &next.text);
        }
    }

    /// Returns the longest value at the cursor. A date or a grouped number may contain spaces.
    fn longest_value(&self, column: &Column) -> Token<'a> {
        let (mut value, Token { mut text, mut rest, .. }) = (self.peek(), self.peek());
        for _ in 1..MAX_WORDS_OF_VALUE {
            let next = first_token(rest, self.depth > 0);
            if next.text.is_empty() || next.is_quoted {
                break;
            }
            (text, rest) = (text + " " + &next.text, next.rest);
            if self.resolver.is_value_with_spaces(column, &text) {
                value = Token { text: text.clone(), is_quoted: false, rest };
            }
        }
        value
    }

    /// Parses a word to search for in every column.
    async fn search(&mut self) -> Parsed<Option<Condition>> {
        let Token { text, is_quoted, rest } = self.peek();
        self.rest = rest;
        let is_compared = rest.trim_start().trim_start_matches('!').starts_with(COMPARING_SIGNS)
            || (is_quoted && rest.starts_with(':'));
        if is_compared || (!is_quoted && text.contains(COMPARING_SIGNS)) {
            return Err(match if is_quoted { &text } else { text.split(OPERATOR_SIGNS).next().unwrap_or_default() } {
                "" => FilterProblem::refusal(words::FILTER_NO_NAME, &[&text]),
                name => FilterProblem::refusal(words::FILTER_NO_COLUMN, &[name]),
            });
        }
        if text.is_empty() {
            return Ok(None);
        }
        if !is_quoted {
            self.note_if_not_meant_as_text(&text);
        }
        let mut alternatives = Vec::new();
        for (at, column) in self.data.columns().iter().enumerate() {
            alternatives.push(Condition::Column(at, self.resolver.search(column, &text).await));
        }
        Ok(Some(Condition::Any(alternatives)))
    }

    fn note_if_not_meant_as_text(&mut self, word: &str) {
        let is_foreign = self.has_several_words && FOREIGN_OPERATORS.contains(&&*word.to_ascii_lowercase());
        let is_negated = word.strip_prefix(['-', '!']).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        if is_foreign || is_negated || word.contains('*') || word.starts_with('%') || word == ")" {
            self.note(words::FILTER_AS_TEXT, word);
        }
        if let Some((name, rest)) = word.split_once(':')
            && name.starts_with(char::is_alphabetic)
            && !rest.starts_with("//")
        {
            self.note(words::FILTER_NO_COLUMN, name);
        }
    }

    fn peek(&self) -> Token<'a> {
        first_token(self.rest, self.depth > 0)
    }

    fn is_at_end(&self) -> bool {
        let rest = self.rest.trim_start();
        rest.is_empty() || (self.depth > 0 && rest.starts_with(')'))
    }

    /// Returns the text after the keyword, if it comes next.
    fn after(&self, keywords: [&str; 2]) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let end = rest.find(|sign: char| sign.is_whitespace() || matches!(sign, '(' | ')')).unwrap_or(rest.len());
        keywords.iter().any(|keyword| rest[..end].eq_ignore_ascii_case(keyword)).then(|| &rest[end..])
    }

    fn is_at(&self, keywords: [&str; 2]) -> bool {
        self.after(keywords).is_some()
    }

    fn take_keyword(&mut self, keywords: [&str; 2]) -> bool {
        let Some(rest) = self.after(keywords) else { return false };
        self.rest = rest;
        if self.is_at_end() {
            self.note(words::FILTER_UNFINISHED, keywords[0]);
        } else if self.is_at(AND) || self.is_at(OR) {
            self.note(words::FILTER_AS_TEXT, &self.peek().text);
        }
        true
    }

    fn note(&mut self, word: Word, subject: &str) {
        self.resolver.add_note(word, &[subject]);
    }
}
