use crate::support::*;

on_each_bridge! {
    async fn polling_pauses_out_of_view_and_stops_when_dropped() {
        let (host, app) = connected().await;
        host.stub(Price, |_| Ok(bill(1)));
        let calls = || host.calls(Price).len();
        let stays_put = async || {
            host.settle().await;
            let before = calls();
            sleep(millis(60)).await;
            calls() == before
        };
        let latest = app.poll(Price, Order::default(), millis(5));
        until(|| calls() >= 3).await;
        assert_eq!(latest.get(), Some(Ok(bill(1))));
        host.set_visible(false);
        assert!(stays_put().await);
        let paused_at = calls();
        host.set_visible(true);
        until(|| calls() > paused_at).await;
        drop(latest);
        assert!(stays_put().await);
    }

    async fn a_pager_asks_again_for_a_page_that_failed_and_ends() {
        let (host, app) = connected().await;
        let has_failed = Cell::new(false);
        host.stub(Price, move |order| match order.items["page"] {
            1 if !has_failed.replace(true) => Err("busy".into()),
            page => Ok(bill(page as u32)),
        });
        let mut pages = app.pages(Price, order("page", 0), |_, page| (page.lines[0] < 2).then(|| order("page", page.lines[0] as u64 + 1)));
        let mut seen = Vec::new();
        while let Some(page) = pages.next_page().await {
            seen.push(page.ok());
        }
        assert_eq!(seen, [Some(bill(0)), None, Some(bill(1)), Some(bill(2))]);
    }

    async fn log_records_reach_the_host() {
        let (host, app) = connected().await;
        app.install_logger(log::LevelFilter::Info).unwrap();
        log::debug!("unheard");
        log::warn!(target: "till", "{} left", 3);
        host.settle().await;
        assert_eq!(json!(host.notifications(Log)), json!([{ "level": "warning", "logger": "till", "data": "3 left" }]));
    }
}
