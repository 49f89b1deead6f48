//! Specimens of the layout and action components.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::gallery::ShowGallery;

pub fn cards() -> AnyView {
    let format = use_format();
    let revenue =
        move || format.number_with(48_250.0, r#"{"style":"currency","currency":"EUR","maximumFractionDigits":0}"#);
    view! {
        <Tabs>
            <Tab label="Figures">
                <Card title="This month" subtitle="All regions" bordered=true>
                    <Stack column_width=104>
                        <Stat label="Revenue" value=revenue detail="Up on last month" />
                        <Stat label="Orders" value=move || format.number(1204.0) />
                    </Stack>
                </Card>
                <Progress label="Uploading" value=0.64 />
            </Tab>
            <Tab label="Waiting">
                <Progress label="Connecting" />
                <Skeleton />
            </Tab>
        </Tabs>
    }
    .into_any()
}

pub fn tones() -> AnyView {
    const TONES: [(Tone, &str, &str); 5] = [
        (Tone::Neutral, "Draft", "Nothing has been sent."),
        (Tone::Info, "New", "Prices include tax."),
        (Tone::Success, "Paid", "The order is on its way."),
        (Tone::Warning, "Late", "The invoice was due last week."),
        (Tone::Danger, "Failed", "The card was declined."),
    ];
    view! {
        <Stack row=true gap=8>{TONES.map(|(tone, label, _)| view! { <Badge tone>{label}</Badge> })}</Stack>
        <Stack gap=8>{TONES.map(|(tone, _, text)| view! { <Alert tone>{text}</Alert> })}</Stack>
    }
    .into_any()
}

pub fn tool_states() -> AnyView {
    crate::cases("State", &["Failed", "Running", "Ready", "Cancelled", "No host", "No input", "No result"], |case| {
        let state = match case {
            0 => ToolState::Failed(CallError::Timeout),
            1 => ToolState::Running,
            2 => ToolState::Ready(Empty {}),
            3 => ToolState::Cancelled(Some("The user stopped it.".into())),
            _ => ToolState::Unavailable([Silence::NoHost, Silence::NoInput, Silence::NoResult][case - 4]),
        };
        view! { <ToolView tool=ShowGallery state children=|_| "The widget's own view." /> }.into_any()
    })
}

pub fn actions() -> AnyView {
    let last = RwSignal::new("nothing");
    let button = move |(label, variant, busy, disabled): (&'static str, Variant, bool, bool)| {
        view! { <Button variant busy disabled on_press=move || last.set(label)>{label}</Button> }
    };
    let buttons = [
        ("Primary", Variant::Primary, false, false),
        ("Secondary", Variant::Secondary, false, false),
        ("Quiet", Variant::Quiet, false, false),
        ("Danger", Variant::Danger, false, false),
        ("Busy", Variant::Secondary, true, false),
        ("Disabled", Variant::Secondary, false, true),
    ];
    view! {
        <Toolbar>{buttons.map(button)}</Toolbar>
        <Toolbar>
            <Download name="note.txt" contents=|| "Hello".to_owned()>"Download"</Download>
            <Confirm label="Delete" question="Delete this note?" on_confirm=move || last.set("Delete") />
        </Toolbar>
        <UnsentMessage error=Some(CallError::Timeout) text="I choose the window seat." />
        <p>"Last pressed: " {last} ". " <Link href="https://example.com/">"A link"</Link> " opens through the host."</p>
    }
    .into_any()
}

pub fn overlays() -> AnyView {
    let open = RwSignal::new(false);
    let message = RwSignal::new(Some("The note was archived.".to_owned()));
    let report = move |text: &str| message.set(Some(text.into()));
    view! {
        <Toolbar>
            <Button on_press=move || open.set(true)>"Rename"</Button>
            <Menu label="More">
                <MenuItem on_select=move || report("The note was archived.")>"Archive"</MenuItem>
                <MenuItem on_select=|| () disabled=true>"Share"</MenuItem>
                <hr />
                <MenuItem on_select=move || report("The note was deleted.") tone=Tone::Danger>"Delete"</MenuItem>
            </Menu>
        </Toolbar>
        <Dialog title="Rename the note" open>
            <Form on_submit=move || open.set(false) submit="Rename">
                <TextField label="New name" value=Bind::default() attr:autofocus=true />
            </Form>
        </Dialog>
        <Toast message>
            <Button variant=Variant::Quiet on_press=move || message.set(None)>"Undo"</Button>
        </Toast>
    }
    .into_any()
}
