//! The authorization server, and what its metadata says.

use std::time::Duration;

use mcp_widget_protocol::Value;
use reqwest::{Client, RequestBuilder, Url, redirect};

use crate::Error;
use crate::limits::size::is_loopback;

const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REPLY_BYTES: usize = 1 << 20;

pub(super) type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(super) struct Issuer {
    pub client: Client,
    name: String,
    url: Url,
}

impl Issuer {
    pub fn new(name: &str) -> Result<Self, Error> {
        let client = Client::builder().timeout(TIMEOUT).redirect(redirect::Policy::none()).build();
        let client = client.map_err(|error| Error::Setup(format!("cannot make a client for {name}: {error}")))?;
        Ok(Self { client, name: name.into(), url: secure_url(name)? })
    }

    /// The URL that the metadata has under `field`, looked for where the MCP specification says.
    pub async fn endpoint(&self, field: &str) -> Result<Url, Failure> {
        let origin = self.url.origin().ascii_serialization();
        let path = self.url.path().trim_end_matches('/');
        let mut places = vec![
            format!("{origin}/.well-known/oauth-authorization-server{path}"),
            format!("{origin}/.well-known/openid-configuration{path}"),
            format!("{origin}{path}/.well-known/openid-configuration"),
        ];
        places.dedup();
        let mut problems = Vec::new();
        for place in places {
            match self.endpoint_at(&place, field).await {
                Ok(url) => return Ok(url),
                Err(problem) => problems.push(format!("{place}: {problem}")),
            }
        }
        Err(format!("the issuer's metadata gives no `{field}`. {}", problems.join("; ")).into())
    }

    async fn endpoint_at(&self, place: &str, field: &str) -> Result<Url, Failure> {
        let metadata = fetch_json(self.client.get(place)).await?;
        if metadata["issuer"] != *self.name {
            return Err(
                format!("it names the issuer {}, which `OAuth` must be given exactly", metadata["issuer"]).into()
            );
        }
        Ok(secure_url(metadata[field].as_str().ok_or("it lacks that")?)?)
    }
}

pub(super) async fn fetch_json(request: RequestBuilder) -> Result<Value, Failure> {
    let mut response = request.send().await?.error_for_status()?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend(chunk);
        if body.len() > MAX_REPLY_BYTES {
            return Err(format!("the reply has more than {MAX_REPLY_BYTES} bytes").into());
        }
    }
    Ok(serde_json::from_slice(&body)?)
}

pub(super) fn secure_url(text: &str) -> Result<Url, Error> {
    let is_secure =
        |url: &Url| url.scheme() == "https" || (url.scheme() == "http" && url.host_str().is_some_and(is_loopback));
    let url = Url::parse(text).ok().filter(is_secure);
    url.ok_or_else(|| Error::Setup(format!("OAuth needs URLs that are https, or http on loopback, and not {text:?}.")))
}
