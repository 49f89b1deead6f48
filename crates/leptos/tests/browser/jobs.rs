use mcp_widget_job::JobContext;

use crate::support::*;

/// Gives its input after so many milliseconds. It fails for 0.
struct Wait;

impl Job for Wait {
    const NAME: &str = "wait";
    type Input = u64;
    type Output = u64;

    async fn run(millis: u64, job: JobContext) -> Result<u64, JobError> {
        sleep(Duration::from_millis(millis)).await;
        job.checkpoint(0.5).await;
        if millis == 0 { Err(JobError::new("No time.")) } else { Ok(millis) }
    }
}

async fn mounted(prepare: fn(JobAction<Wait>) -> JobAction<Wait>) -> (Page, JobAction<Wait>, RwSignal<Vec<u64>>) {
    let action = StoredValue::new(None);
    let outputs = RwSignal::new(Vec::new());
    let page = mount(&MockHost::new(), move || {
        action.set_value(Some(prepare(use_job(Wait)).on_success(move |output| outputs.write().push(*output))));
    })
    .await;
    (page, action.get_value().unwrap(), outputs)
}

async fn until_idle(wait: JobAction<Wait>) {
    while wait.pending().get_untracked() {
        sleep(Duration::from_millis(5)).await;
    }
}

#[wasm_bindgen_test]
async fn start_replaces_a_job_and_start_next_replaces_the_one_that_waits() {
    let (_page, wait, outputs) = mounted(|wait| wait).await;
    wait.start(5);
    wait.start(20);
    wait.start_next(6);
    wait.start_next(7);
    assert_eq!(wait.fraction().get_untracked(), Some(0.0));
    until_idle(wait).await;
    assert_eq!(outputs.get_untracked(), [20, 7]);
    assert_eq!(
        untrack(|| (wait.output().get(), wait.fraction().get(), wait.place().get())),
        (Some(7), None, Some(Place::Page))
    );
}

#[wasm_bindgen_test]
async fn cancelling_or_removing_the_component_ends_the_job() {
    let (page, wait, outputs) = mounted(|wait| wait).await;
    wait.start(5);
    wait.start_next(6);
    wait.cancel();
    assert!(!wait.pending().get_untracked());
    sleep(Duration::from_millis(50)).await;
    wait.start(7);
    drop(page);
    sleep(Duration::from_millis(50)).await;
    assert!(outputs.get_untracked().is_empty());
}

#[wasm_bindgen_test]
async fn a_failure_is_shown_and_a_place_can_be_ruled_out() {
    let (_page, wait, _) = mounted(|wait| wait).await;
    wait.start(0);
    until_idle(wait).await;
    assert_eq!(untrack(|| wait.error().get()), Some(JobError::new("No time.")));

    let (_page, wait, _) = mounted(|wait| wait.without(Place::Page)).await;
    wait.start(5);
    until_idle(wait).await;
    assert!(matches!(untrack(|| wait.error().get()), Some(JobError::Unavailable(_))));
}
