//! A `RhythmChart`'s cover as a texture.

use godot::classes::{Image, ImageTexture, Texture2D};
use godot::global::Error;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::Attachment;

use super::{RhythmChart, audio};
use crate::files;
use crate::report::OrReport;

const MAX_BYTES: u64 = 32 << 20;

#[godot_api(secondary)]
impl RhythmChart {
    /// The picture that [member cover] names, also from inside a pack. It is read at each call, so
    /// keep it. It is `null` if the chart has none or the file is missing, and `null` with an error
    /// if it is broken or out of the chart's reach.
    #[func]
    fn get_cover_texture(&self) -> Option<Gd<Texture2D>> {
        (self.imported_cover()).or_else(|| self.read_cover().or_report(&self.describe())?)
    }
}

impl RhythmChart {
    /// The cover as the editor imported it, if it did.
    pub(super) fn imported_cover(&self) -> Option<Gd<Texture2D>> {
        let (path, packed) = self
            .find_attachment(Attachment::Cover, &self.chart.info.cover)
            .ok()?;
        (packed.is_none() && audio::is_imported_picture(&path)).then(|| try_load(&path).ok())?
    }

    fn read_cover(&self) -> Result<Option<Gd<Texture2D>>, Invalid> {
        if self.chart.info.cover.is_empty() {
            return Ok(None);
        }
        let (path, packed) = self.find_attachment(Attachment::Cover, &self.chart.info.cover)?;
        let bytes = match packed {
            Some(_) => audio::read(&path, packed)?,
            None if audio::exists(&path) => files::read_packed(&(&path).into(), MAX_BYTES)?,
            None => return Ok(None),
        };
        let refusal =
            || Invalid("the cover is no PNG, JPEG, WebP, BMP or SVG of up to 32 MiB".into());
        let image = decode(&bytes).ok_or_else(|| refusal().at(&path))?;
        Ok(ImageTexture::create_from_image(&image).map(Gd::upcast))
    }
}

/// By its content, since many a map's `.jpg` is a PNG.
fn decode(bytes: &PackedByteArray) -> Option<Gd<Image>> {
    let mut image = Image::new_gd();
    let outcome = match bytes.as_slice() {
        all if all.len() as u64 > MAX_BYTES => return None,
        [0x89, b'P', b'N', b'G', ..] => image.load_png_from_buffer(bytes),
        [0xFF, 0xD8, ..] => image.load_jpg_from_buffer(bytes),
        [b'R', b'I', b'F', b'F', ..] => image.load_webp_from_buffer(bytes),
        [b'B', b'M', ..] => image.load_bmp_from_buffer(bytes),
        all if all.windows(4).any(|it| it == b"<svg") => image.load_svg_from_buffer(bytes),
        _ => return None,
    };
    (outcome == Error::OK).then_some(image)
}
