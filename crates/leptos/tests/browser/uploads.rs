use protocol::{UploadAction, UploadReceipt, UploadStep};
use sha2::{Digest, Sha256};

use crate::support::*;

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
    let (host, made) = (MockHost::new(), StoredValue::new(None));
    let page = mount(&host, move || made.set_value(Some(use_upload(Store)))).await;
    let upload = made.get_value().unwrap();
    host.stub(Store, move |step| {
        untrack(|| on_step(&step, upload))?;
        Ok(UploadReceipt::new(step.action, (step.action == UploadAction::Finish).then(|| found(&step.target.text))))
    });
    let outcome = upload.send_async(LocalFile::new("é.bin", "", bytes), query("folder")).await;
    page.until(|| host.calls(Store).last().is_some_and(|step| step.action != UploadAction::Part)).await;
    assert!(!untrack(|| upload.is_pending()));
    let steps = host.calls(Store);
    Sent { outcome, actions: steps.iter().map(|step| step.action).collect(), steps }
}

#[wasm_bindgen_test]
async fn a_file_goes_in_parts_with_progress_and_a_checksum() {
    let (bytes, progress) =
        (Vec::from_iter((0..PART * 5 / 2).map(|at| (at % 251) as u8)), StoredValue::new(Vec::new()));
    let sent = send(&bytes, move |_, upload| {
        progress.write_value().push(upload.progress());
        Ok(())
    })
    .await;
    assert_eq!((sent.outcome, progress.get_value()), (Ok(found("folder")), vec![0.0, 0.4, 0.8, 1.0]));
    assert!(sent.steps.iter().flat_map(|step| step.part().unwrap()).eq(bytes.iter().copied()));
    assert_eq!(sent.steps[3], sent.steps[3].clone().with_sha256(&Sha256::digest(&bytes)));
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
