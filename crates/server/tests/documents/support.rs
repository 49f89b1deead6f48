//! A list as a document, and a server for it.

use mcp_widget_data::document::{Replica, SerdeJson};
use mcp_widget_server::protocol::document_sync::{Save, Update, Wait};
use mcp_widget_server::protocol::{Value, ViewRequest, decode};
use mcp_widget_server::testing::TestClient;
use mcp_widget_server::{
    Context, Document, Documents, Empty, Reply, Server, SqlPool, SqlStore, Tool, ToolError, Visibility,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct List {
    pub items: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// It can be applied twice, and then shows twice.
    Add(String),
    Remove(String),
    /// It changes nothing, but is refused without the item.
    Need(String),
}

impl Document for List {
    const KIND: &str = "list";
    type Edit = Edit;

    fn apply(&mut self, edit: &Edit) -> Result<(), String> {
        match edit {
            Edit::Add(item) => self.items.push(item.clone()),
            Edit::Remove(item) | Edit::Need(item) if !self.items.contains(item) => {
                return Err(format!("There is no {item}."));
            }
            Edit::Remove(item) => self.items.retain(|other| other != item),
            Edit::Need(_) => {}
        }
        Ok(())
    }

    fn describe(&self) -> String {
        self.items.join(", ")
    }
}

pub fn add(item: &str) -> Edit {
    Edit::Add(item.into())
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    pub id: String,
    pub edits: Vec<Value>,
}

pub fn target(id: &str, edits: &[Edit]) -> Target {
    Target { id: id.into(), edits: edits.iter().map(|edit| serde_json::to_value(edit).unwrap()).collect() }
}

macro_rules! tools {
    ($($tool:ident $name:literal: $input:ty => $output:ty $(, $visibility:ident)?;)*) => {$(
        pub struct $tool;

        impl Tool for $tool {
            const NAME: &str = $name;
            const DESCRIPTION: &str = "";
            $(const VISIBILITY: Visibility = Visibility::$visibility;)?
            type Input = $input;
            type Output = $output;
        }
    )*};
}

tools! {
    Create "create": Value => Target;
    Change "change": Target => Empty;
    ChangeForUser "change_for_user": Target => Empty, AppOnly;
    Describe "describe": Target => Empty;
    AskSelection "ask_selection": Target => List;
    WaitTool "mcp_widget_wait_list": Wait => Update;
    SaveTool "mcp_widget_save_list": Save => Update;
}

#[derive(Clone, Copy)]
pub struct Selection;

impl ViewRequest for Selection {
    const NAME: &str = "selection";
    type Input = Empty;
    type Output = List;
}

async fn create<D: Document>(document: Value, context: Context) -> Result<Target, ToolError> {
    Ok(Target { id: context.create_document::<D>(&decode(&document)?).await?, edits: Vec::new() })
}

async fn change<D: Document>(Target { id, edits }: Target, context: Context) -> Result<Reply<Empty>, ToolError> {
    let edits = edits.iter().map(decode).collect::<Result<Vec<_>, _>>()?;
    Ok(Reply::new(Empty {}).text(context.document::<D>(&id).edit(edits).await?.to_string()))
}

async fn describe<D: Document>(Target { id, .. }: Target, context: Context) -> Result<Reply<Empty>, ToolError> {
    Ok(Reply::new(Empty {}).text(context.document::<D>(&id).describe().await?))
}

async fn ask<D: Document>(Target { id, .. }: Target, context: Context) -> Result<List, ToolError> {
    context.document::<D>(&id).ask(Selection, &Empty {}).await
}

pub fn server<D: Document>(documents: Documents<D>) -> Server {
    Server::new("lists", "0")
        .documents(documents)
        .tool(Create, create::<D>)
        .tool(Change, change::<D>)
        .tool(ChangeForUser, change::<D>)
        .tool(Describe, describe::<D>)
        .tool(AskSelection, ask::<D>)
}

pub fn client_on<D: Document>(store: &SqlStore, documents: Documents<D>) -> TestClient {
    server(documents).document_store(store.clone()).test_client().unwrap()
}

pub async fn memory_store() -> SqlStore {
    SqlStore::connect("sqlite::memory:").await.unwrap()
}

pub fn list(items: &[&str]) -> Value {
    serde_json::json!({ "items": items })
}

pub async fn new_list(client: &TestClient, items: &[&str]) -> String {
    client.call(Create, &list(items)).await.output.unwrap().id
}

/// The text of the result, whether or not the edits were refused.
pub async fn edit(client: &TestClient, id: &str, edits: &[Edit]) -> String {
    client.call(Change, &target(id, edits)).await.text
}

pub async fn text_of(client: &TestClient, id: &str) -> String {
    client.call(Describe, &target(id, &[])).await.text
}

/// Saves and fetches until the view has nothing more to do.
pub async fn sync(client: &TestClient, view: &mut Replica<List>) {
    for _ in 0..1000 {
        if let Some(save) = view.next_save() {
            view.receive_saved::<SerdeJson>(&save, &client.call(SaveTool, &save).await.output.unwrap());
        }
        let update = Update { waited_ms: 0, ..client.call(WaitTool, &view.next_wait()).await.output.unwrap() };
        view.receive::<SerdeJson>(&update);
        if (update == Update::default() && !view.has_pending()) || view.unavailable().is_some() {
            return;
        }
    }
    panic!("the view does not come to rest");
}

pub async fn open_view(client: &TestClient, id: &str, name: &str) -> Replica<List> {
    let mut view = Replica::new(id.into(), name.into());
    sync(client, &mut view).await;
    view
}

pub fn shown(view: &Replica<List>) -> String {
    view.document().unwrap().describe()
}

fn pool(store: &SqlStore) -> &sqlx::SqlitePool {
    let SqlPool::Sqlite(pool) = store.pool() else { unreachable!() };
    pool
}

pub async fn execute(store: &SqlStore, statement: &'static str) {
    sqlx::query(statement).execute(pool(store)).await.unwrap();
}

pub async fn log_rows(store: &SqlStore) -> i64 {
    sqlx::query_scalar("SELECT count(*) FROM mcp_widget_document_log").fetch_one(pool(store)).await.unwrap()
}

/// They share a file, and so hear of each other only through it.
pub async fn two_servers(folder: &tempfile::TempDir) -> [TestClient; 2] {
    let url = format!("sqlite://{}/lists.sqlite", folder.path().display());
    let start = async || client_on(&SqlStore::connect(&url).await.unwrap(), Documents::<List>::new());
    [start().await, start().await]
}
