//! Fields.

use leptos::prelude::*;
use mcp_widget_leptos::*;

pub fn form() -> AnyView {
    let saved = RwSignal::new(false);
    view! {
        <Form on_submit=move || saved.set(true) submit=move || if saved.get() { "Saved" } else { "Save" }>
            <Stack column_width=136>
                <TextField label="Name" value=Bind::default() placeholder="Required" required=true />
                <NumberField label="Budget" value=RwSignal::new(Some(12_500.5)) min=0.0 />
                <DateField label="Due" value=RwSignal::new("2030-01-31".to_owned()) />
                <TextField label="Owner" value=RwSignal::new("You".to_owned()) disabled=true />
            </Stack>
            <TextField label="Notes" value=Bind::default() rows=2 />
        </Form>
    }
    .into_any()
}

pub fn choices() -> AnyView {
    view! {
        <Select label="Size" value=RwSignal::new("Medium".to_owned()) options=crate::named(["Small", "Medium", "Large"]) />
        <Slider label="Volume" value=RwSignal::new(40.0) />
        <Stack gap=0>
            <Checkbox label="Wrap as a gift" value=RwSignal::new(true) hint="It adds a day." />
            <Switch label="Notify me" value=RwSignal::new(true) />
            <Switch label="Express delivery" value=Bind::default() disabled=true />
        </Stack>
    }
    .into_any()
}

pub fn lists() -> AnyView {
    view! {
        <RadioGroup label="Delivery" value=RwSignal::new("Post".to_owned()) options=crate::named(["Post", "Courier", "Pick-up"]) />
        <TagField label="Labels" value=RwSignal::new(vec!["gift".to_owned()]) suggestions=vec!["fragile".to_owned()] />
        <FileField label="Receipts" value=Bind::default() accept="image/*,.pdf" max_bytes=2_000_000 multiple=true />
    }
    .into_any()
}
