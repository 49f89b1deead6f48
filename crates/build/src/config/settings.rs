//! `[package.metadata.mcp-widget]`: as written, and as resolved.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;

use cargo_metadata::Package;
use mcp_widget_protocol::{Csp, DisplayMode, Empty, Manifest, Permissions, Sizing, decode};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::config::opt_level::{OptLevel, OptLevels};
use crate::config::workspace::folder_of;
use crate::error::{Error, Result};
use crate::page::skeleton::Skeleton;
use crate::pipeline::Overrides;
use crate::wasm::compile::Instructions;

pub(crate) const TABLE: &str = "mcp-widget";

/// The implementation of the bridge through which a widget talks to its host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Bridge {
    /// `ext-apps`: the official JavaScript bundle, version 1.7.5.
    #[serde(rename = "ext-apps")]
    ExtApps,
    /// `ext-apps-2`: the official JavaScript bundle, version 2.2.0. This is the default.
    #[default]
    #[serde(rename = "ext-apps-2")]
    ExtApps2,
    /// `native`: a small implementation in Rust, with no JavaScript bundle.
    #[serde(rename = "native")]
    Native,
}

/// The engine that runs a widget's compiled code in the browser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// `auto`: WebAssembly, with a JavaScript fallback for hosts that forbid it. This is the default.
    #[default]
    Auto,
    /// `wasm`: WebAssembly alone.
    Wasm,
    /// `js`: JavaScript alone, so the page never asks for WebAssembly.
    Js,
}

macro_rules! parse_as_in_settings {
    ($($choice:ty),*) => {$(
        impl FromStr for $choice {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self> {
                Self::deserialize(name.into_deserializer())
                    .map_err(|error: serde::de::value::Error| Error::Settings(error.to_string()))
            }
        }
    )*};
}

parse_as_in_settings!(Bridge, Engine);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct RawSettings {
    uri: Option<String>,
    title: Option<String>,
    styles: Vec<String>,
    tailwind: bool,
    assets: Vec<String>,
    bridge: Bridge,
    engine: Engine,
    compress: Option<bool>,
    split: bool,
    simd: bool,
    rustflags: Vec<String>,
    opt_level: OptLevel,
    package: BTreeMap<String, RawPackage>,
    sizing: Sizing,
    skeleton: Option<String>,
    skeleton_height: Option<NonZeroU32>,
    csp: Option<RawCsp>,
    permissions: Vec<Permission>,
    domain: Option<String>,
    prefers_border: Option<bool>,
    display_modes: Option<Vec<DisplayMode>>,
    preferred_display_mode: Option<DisplayMode>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RawPackage {
    opt_level: OptLevel,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawCsp {
    #[serde(rename = "connect-domains")]
    connect: Option<Vec<String>>,
    #[serde(rename = "resource-domains")]
    resource: Option<Vec<String>>,
    #[serde(rename = "frame-domains")]
    frame: Option<Vec<String>>,
    #[serde(rename = "base-uri-domains")]
    base_uri: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Permission {
    Camera,
    Microphone,
    Geolocation,
    ClipboardWrite,
}

pub(crate) struct Settings {
    pub manifest: Manifest,
    /// The package's folder, to which `styles` and `assets` are relative.
    pub folder: PathBuf,
    pub styles: Vec<String>,
    /// With Tailwind, the folder whose files it searches for classes.
    pub tailwind_sources: Option<PathBuf>,
    pub assets: Vec<String>,
    pub skeleton: Skeleton,
    pub bridge: Bridge,
    pub engine: Engine,
    pub compress: bool,
    pub split: bool,
    pub simd: bool,
    pub rustflags: Vec<String>,
    pub opt_levels: OptLevels,
}

impl Settings {
    pub fn resolve(package: &Package, overrides: &Overrides) -> Result<Self> {
        let wrong = |problem: String| {
            Error::Settings(format!("[package.metadata.{TABLE}] in {}: {problem}", package.manifest_path))
        };
        let table = package.metadata.get(TABLE).map(decode::<RawSettings>);
        let written = table.transpose().map_err(|error| wrong(error.to_string()))?.unwrap_or_default();

        let folder = folder_of(package).to_owned();
        let mut paths = written.styles.iter().chain(&written.assets).chain(&written.skeleton);
        if let Some(missing) = paths.find(|path| !folder.join(path).is_file()) {
            return Err(wrong(format!("there is no file \"{missing}\". Paths are relative to this Cargo.toml.")));
        }
        let manifest = written.manifest(package);
        let address = manifest.uri.strip_prefix("ui://").unwrap_or_default();
        if address.is_empty() || !address.bytes().all(|byte| byte.is_ascii_graphic() && !b"?#".contains(&byte)) {
            return Err(wrong(format!(
                "`uri` is \"{}\", but must look like \"ui://shop/cart.html\": ASCII, with no spaces, `?` or `#`.",
                manifest.uri
            )));
        }
        manifest.ui.csp.as_ref().map_or(Ok(()), Csp::check).map_err(wrong)?;
        let modes = manifest.ui.available_display_modes.as_deref().unwrap_or_default();
        if modes.is_empty() || manifest.ui.preferred_display_mode.is_some_and(|mode| !modes.contains(&mode)) {
            return Err(wrong(
                "`display-modes` needs at least one mode, and must have the `preferred-display-mode`. Leave it out to \
                 allow every mode."
                    .into(),
            ));
        }
        if manifest.sizing == Sizing::Fixed(0) {
            return Err(wrong("`sizing.fixed` is a height in pixels, and must be at least 1.".into()));
        }
        let engine = overrides.engine.unwrap_or(written.engine);
        let compress = overrides.compress.or(written.compress).unwrap_or(true);
        let split = overrides.split.unwrap_or(written.split);
        if !compress && (split || (written.simd && engine == Engine::Auto)) {
            let setting = if split { "split" } else { "simd" };
            return Err(wrong(format!(
                "with `{setting} = true` the page adds scripts to itself, which `compress = false` forbids. Remove one."
            )));
        }
        Ok(Self {
            manifest,
            skeleton: Skeleton {
                file: written.skeleton.map(|file| folder.join(file)),
                height: written.skeleton_height,
            },
            folder,
            styles: written.styles,
            tailwind_sources: written.tailwind.then(|| source_folder(package)),
            assets: written.assets,
            bridge: overrides.bridge.unwrap_or(written.bridge),
            engine,
            compress,
            split,
            simd: written.simd,
            rustflags: written.rustflags,
            opt_levels: OptLevels {
                widget: written.opt_level,
                packages: written.package.into_iter().map(|(name, package)| (name, package.opt_level)).collect(),
            },
        })
    }

    /// Returns what the build that every host gets may use. The JavaScript engine has no SIMD.
    pub fn instructions(&self) -> Instructions {
        if self.simd && self.engine == Engine::Wasm { Instructions::Simd } else { Instructions::Plain }
    }
}

fn source_folder(package: &Package) -> PathBuf {
    let library = package.targets.iter().find(|target| target.is_lib() || target.is_cdylib() || target.is_rlib());
    library.and_then(|target| target.src_path.parent()).map_or_else(|| folder_of(package).join("src"), Into::into)
}

impl RawSettings {
    fn manifest(&self, package: &Package) -> Manifest {
        let mut manifest = Manifest::default();
        manifest.name = package.name.to_string();
        manifest.version = package.version.to_string();
        manifest.uri = self.uri.clone().unwrap_or_else(|| format!("ui://{}/index.html", package.name));
        manifest.title = self.title.clone();
        manifest.description = package.description.clone();
        manifest.sizing = self.sizing;

        let ui = &mut manifest.ui;
        ui.domain = self.domain.clone();
        ui.prefers_border = self.prefers_border;
        // The page fills its frame in any mode but inline, so every widget can use them all.
        ui.available_display_modes = Some(self.display_modes.clone().unwrap_or_else(|| DisplayMode::ALL.into()));
        ui.preferred_display_mode = self.preferred_display_mode;
        if let Some(written) = &self.csp {
            let csp = ui.csp.insert(Csp::default());
            csp.connect_domains = written.connect.clone();
            csp.resource_domains = written.resource.clone();
            csp.frame_domains = written.frame.clone();
            csp.base_uri_domains = written.base_uri.clone();
        }
        for permission in &self.permissions {
            let asked = ui.permissions.get_or_insert_with(Permissions::default);
            *match permission {
                Permission::Camera => &mut asked.camera,
                Permission::Microphone => &mut asked.microphone,
                Permission::Geolocation => &mut asked.geolocation,
                Permission::ClipboardWrite => &mut asked.clipboard_write,
            } = Some(Empty {});
        }
        manifest
    }
}
