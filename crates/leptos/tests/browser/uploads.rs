use protocol::{UploadAction, UploadReceipt, UploadStep};
use sha2::{Digest, Sha256};

use crate::support::*;
use crate::writes::fail_calls;

struct Store;

impl Tool for Store {
    const NAME: &str = "store";
    const DESCRIPTION: &str = "Takes a file.";
    type Input = UploadStep<Query>;
    type Output = UploadReceipt<Found>;
}

const PART: usize = protocol::UPLOAD_PART_BYTES as usize;

struct Sent {
    outcome: Result<Found, UploadError>,
    actions: Vec<UploadAction>,
    steps: Vec<UploadStep<Query>>,
}

/// `on_step` runs as the server gets each step, and may fail it.
async fn send(
    bytes: &[u8],
    on_step: impl Fn(&UploadStep<Query>, Upload<Store>) -> Result<(), String> + 'static,
) -> Sent {
    let host = MockHost::new();
    let made = StoredValue::new(None);
    let page = mount(&host, move || made.set_value(Some(use_upload(Store).part_bytes(PART as u64)))).await;
    let upload = made.get_value().unwrap();
    host.stub(Store, move |step| {
        untrack(|| on_step(&step, upload))?;
        Ok(UploadReceipt::new(step.action, (step.action == UploadAction::Finish).then(|| found(&step.target.text))))
    });
    let outcome = upload.send_async(LocalFile::new("é.bin", "", bytes), query("folder")).await;
    page.until(|| host.calls(Store).last().is_some_and(|step| step.action != UploadAction::Part)).await;
    assert!(!untrack(|| upload.pending().get()));
    let steps = host.calls(Store);
    Sent { outcome, actions: steps.iter().map(|step| step.action).collect(), steps }
}

#[wasm_bindgen_test]
async fn a_file_goes_in_parts_with_progress_and_a_checksum() {
    let bytes = Vec::from_iter((0..PART * 5 / 2).map(|at| (at % 251) as u8));
    let progress = StoredValue::new(Vec::new());
    let sent = send(&bytes, move |_, upload| {
        progress.write_value().push(upload.fraction().get().unwrap());
        Ok(())
    })
    .await;
    assert_eq!((sent.outcome, progress.get_value()), (Ok(found("folder")), vec![0.0, 0.4, 0.8]));
    assert!(sent.steps.iter().flat_map(|step| step.part().unwrap()).eq(bytes.iter().copied()));
    assert_eq!(sent.steps[2], sent.steps[2].clone().with_sha256(&Sha256::digest(&bytes)));
}

#[wasm_bindgen_test]
async fn a_file_that_is_cancelled_or_fails_is_never_finished_and_its_parts_are_dropped() {
    let cancelled = send(&[0; PART + 1], |_, upload| {
        upload.cancel();
        Ok(())
    })
    .await;
    let failed = send(&[0; PART + 1], |_, _| Err("Too large".into())).await;
    assert_eq!(cancelled.outcome, Err(UploadError::Cancelled));
    assert_eq!(failed.outcome.unwrap_err().to_string(), "Too large");
    assert_eq!([cancelled.actions, failed.actions], [[UploadAction::Part, UploadAction::Cancel]; 2]);
}

#[wasm_bindgen_test]
async fn a_cancel_that_comes_too_late_does_not_hide_the_file() {
    let sent = send(&[], |step, upload| {
        if step.action == UploadAction::Finish {
            upload.cancel();
        }
        Ok(())
    })
    .await;
    assert_eq!((sent.outcome, sent.actions), (Ok(found("folder")), vec![UploadAction::Part, UploadAction::Finish]));
}

async fn mounted(host: &MockHost) -> (Page, Upload<Store>) {
    let made = StoredValue::new(None);
    let page = mount(host, move || {
        let upload = use_upload(Store);
        made.set_value(Some(upload));
        view! { <ErrorAlert error=upload.error() /> }
    })
    .await;
    (page, made.get_value().unwrap())
}

fn receipt(params: &protocol::Value) -> protocol::Value {
    let action = &params["arguments"]["action"];
    json!({ "action": action, "output": (action == "finish").then(|| found("kept")) })
}

fn file(name: &str, size: usize) -> LocalFile {
    LocalFile::new(name, "", &vec![7; size])
}

#[wasm_bindgen_test]
async fn a_part_that_meets_a_rate_limit_is_sent_again() {
    let host = MockHost::new();
    fail_calls(&host, |count, _| (count == 2).then_some("Too many requests"), receipt);
    let (_page, upload) = mounted(&host).await;
    assert_eq!(upload.send_async(file("a", 1_600_000), query("")).await, Ok(found("kept")));
    assert_eq!(host.calls(Store).iter().map(|step| step.index).collect::<Vec<_>>(), [0, 1, 1, 2]);
}

#[wasm_bindgen_test]
async fn five_megabytes_take_seven_calls_or_smaller_parts_where_the_host_refuses_those() {
    for (limit, calls) in [(1 << 20, 7), (400_000, 21)] {
        let host = MockHost::new();
        fail_calls(&host, move |_, params| (params.to_string().len() > limit).then_some("Payload too large"), receipt);
        let (_page, upload) = mounted(&host).await;
        assert_eq!(upload.send_async(file("a", 5_000_000), query("")).await, Ok(found("kept")));
        assert_eq!(host.requests(method::CallTool).len(), calls);
    }
}

#[wasm_bindgen_test]
async fn each_file_that_fails_is_named() {
    let host = MockHost::new();
    host.stub(Store, |step| match step.name.ends_with("exe") {
        true => Err("Programs are not allowed.".into()),
        false => Ok(UploadReceipt::new(step.action, Some(found("kept")))),
    });
    let (page, upload) = mounted(&host).await;
    for name in ["a.exe", "b.txt", "c.exe", "d.txt", "e.exe"] {
        upload.send(file(name, 3), query(""));
    }
    page.until(|| !upload.pending().get_untracked()).await;
    let mut lines: Vec<_> = page.text().lines().map(String::from).collect();
    lines.sort();
    assert_eq!(lines, ["a", "c", "e"].map(|name| format!("{name}.exe: Programs are not allowed.")));
}

#[wasm_bindgen_test]
async fn a_file_whose_last_reply_is_lost_has_an_unknown_outcome() {
    let host = MockHost::new();
    fail_calls(&host, |count, _| (count > 1).then_some("fetch failed"), receipt);
    let (_page, upload) = mounted(&host).await;
    let outcome = upload.retries(1).send_async(file("a", 3), query("")).await;
    assert!(matches!(outcome, Err(UploadError::Call(CallError::Unknown { .. }))), "{outcome:?}");
}
