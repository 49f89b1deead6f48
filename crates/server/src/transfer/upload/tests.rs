use mcp_widget_protocol::Empty;

use super::*;

const PART: usize = UPLOAD_PART_BYTES as usize;

fn step(action: UploadAction, file: &[u8]) -> UploadStep {
    let mut step = UploadStep::new("id".into(), action, Empty {});
    (step.name, step.size) = ("résumé 1.pdf".into(), file.len() as u64);
    step
}

fn part(index: usize, file: &[u8]) -> UploadStep {
    step(UploadAction::Part, file).with_part(index as u32, file.chunks(PART).nth(index).unwrap_or_default())
}

fn finish(file: &[u8]) -> UploadStep {
    step(UploadAction::Finish, file).with_sha256(&Sha256::digest(file))
}

fn user(subject: &str) -> Identity {
    Identity::new(subject)
}

async fn run(uploads: &Uploads, caller: &str, steps: Vec<UploadStep>) -> Result<Option<Vec<u8>>, String> {
    let mut kept = None;
    for step in steps {
        let receipt = uploads.receive(step, &user(caller), |_, file| async { Ok(file.bytes) }).await;
        kept = receipt.map_err(|error| error.to_string())?.output;
    }
    Ok(kept)
}

fn sample(length: usize) -> Vec<u8> {
    (0..length).map(|at| (at % 251) as u8).collect()
}

#[tokio::test]
async fn parts_in_any_order_and_repeated_give_the_file_once() {
    for length in [0, 1, PART, 2 * PART + 1] {
        let uploads = Uploads::in_memory(length as u64);
        let file = sample(length);
        let parts = (0..length.div_ceil(PART).max(1)).rev().chain([0]).map(|index| part(index, &file));
        assert_eq!(run(&uploads, "a", parts.chain([finish(&file)]).collect()).await, Ok(Some(file.clone())));
        let again = uploads.receive(finish(&file), &user("a"), async |_, _| Ok(b"a second copy".to_vec())).await;
        assert_eq!(again.unwrap().output, Some(file));
    }
}

#[tokio::test]
async fn a_file_that_is_not_whole_is_not_kept() {
    let file = sample(PART + 9);
    let first = part(0, &file);
    let second = part(1, &file);
    let mut escaping = first.clone();
    escaping.name = "../x".into();
    for (steps, reason) in [
        (vec![first.clone(), finish(&file)], "missing"),
        (vec![first.clone(), second.clone(), step(UploadAction::Cancel, &file), finish(&file)], "missing"),
        (vec![first.clone(), second.clone().with_part(1, &[0; 9]), finish(&file)], "damaged"),
        (vec![second.clone().with_part(1, &[0; 10])], "9 bytes"),
        (vec![second.clone().with_part(2, &[])], "less than 2"),
        (vec![part(0, &sample(PART + 10))], "the most allowed is 262153"),
        (vec![escaping], "without slashes"),
    ] {
        let error = run(&Uploads::in_memory(file.len() as u64), "a", steps).await.unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[tokio::test]
async fn one_user_cannot_finish_or_cancel_the_upload_of_another() {
    let uploads = Uploads::in_memory(9);
    run(&uploads, "a", vec![part(0, b"abc")]).await.unwrap();
    assert!(run(&uploads, "b", vec![step(UploadAction::Cancel, b"abc"), finish(b"abc")]).await.is_err());
    assert_eq!(run(&uploads, "a", vec![finish(b"abc")]).await, Ok(Some(b"abc".into())));
}

#[tokio::test]
async fn memory_has_a_limit_and_old_parts_make_room() {
    let store = MemoryUploadStore::new(10_000);
    store.put("a", 0, vec![0; 6000]).await.unwrap();
    store.remove_older_than(EXPIRY).await.unwrap();
    assert!(store.put("b", 0, vec![0; 6000]).await.is_err());
    store.remove_older_than(Duration::ZERO).await.unwrap();
    store.put("b", 0, vec![0; 6000]).await.unwrap();
}

/// Has only the methods that a store must have.
struct PlainStore(MemoryUploadStore);

impl UploadStore for PlainStore {
    async fn put(&self, upload: &str, index: u32, bytes: Vec<u8>) -> Result<(), ToolError> {
        self.0.put(upload, index, bytes).await
    }

    async fn take(&self, upload: &str) -> Result<Vec<(u32, Vec<u8>)>, ToolError> {
        self.0.take(upload).await
    }

    async fn remove_older_than(&self, age: Duration) -> Result<(), ToolError> {
        self.0.remove_older_than(age).await
    }
}

#[tokio::test]
async fn a_finish_that_overtakes_the_first_waits_for_its_receipt_in_any_store() {
    let uploads = Uploads::new(PlainStore(MemoryUploadStore::new(1 << 20)), 9);
    let caller = user("a");
    let send = async |step, number: u32| {
        let keep = async |_, _| {
            tokio::time::sleep(Duration::from_millis(100)).await;
            Ok(number)
        };
        uploads.receive(step, &caller, keep).await.unwrap().output
    };
    send(part(0, b"abc"), 0).await;
    assert_eq!(tokio::join!(biased; send(finish(b"abc"), 1), send(finish(b"abc"), 2)), (Some(1), Some(1)));
}

#[tokio::test]
async fn parts_may_be_larger_and_the_finish_may_bring_the_last() {
    let file = sample(3 * PART);
    let (first, last) = file.split_at(2 * PART);
    let mut steps = vec![step(UploadAction::Part, &file).with_part(0, first), finish(&file).with_part(1, last)];
    for step in &mut steps {
        step.part_bytes = 2 * UPLOAD_PART_BYTES;
    }
    let uploads = Uploads::in_memory(file.len() as u64);
    assert_eq!(run(&uploads, "a", steps.clone()).await, Ok(Some(file.clone())));
    assert_eq!(run(&uploads, "a", steps[1..].to_vec()).await, Ok(Some(file)));
    steps[0].part_bytes = 1;
    assert!(run(&uploads, "a", steps).await.unwrap_err().contains("at least 262144"));
}
