//! Pictures as the pages of a PDF file.

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, TextStr};

use crate::io::Picture;

/// In points: 13⅓ inches, as a wide slide is in presentation programs.
const PAGE_WIDTH: f32 = 960.0;

const JPEG_QUALITY: u8 = 93;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const OUTLINE: Ref = Ref::new(3);

pub struct Slides {
    pdf: Pdf,
    next: Ref,
    /// Each with its heading.
    pages: Vec<(Ref, String)>,
}

impl Slides {
    pub fn new(title: &str) -> Self {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(4));
        pdf.catalog(CATALOG).pages(PAGE_TREE).outlines(OUTLINE);
        pdf.document_info(next.bump()).title(TextStr(title));
        Self { pdf, next, pages: Vec::new() }
    }

    pub fn add(&mut self, picture: &Picture, heading: String) -> Result<()> {
        let ([page, image, content], [columns, rows]) =
            ([(); 3].map(|()| self.next.bump()), picture.size);
        let (rgb, mut jpeg) =
            (Vec::from_iter(picture.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b])), Vec::new());
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode(
            &rgb,
            columns,
            rows,
            image::ExtendedColorType::Rgb8,
        )?;
        let mut object = self.pdf.image_xobject(image, &jpeg);
        object.filter(Filter::DctDecode);
        object
            .width(columns as i32)
            .height(rows as i32)
            .bits_per_component(8)
            .color_space()
            .device_rgb();
        drop(object);

        let (name, height, mut drawing) =
            (Name(b"Slide"), PAGE_WIDTH * rows as f32 / columns as f32, Content::new());
        drawing.transform([PAGE_WIDTH, 0.0, 0.0, height, 0.0, 0.0]).x_object(name);
        self.pdf.stream(content, &drawing.finish());
        let mut object = self.pdf.page(page);
        object
            .parent(PAGE_TREE)
            .media_box(Rect::new(0.0, 0.0, PAGE_WIDTH, height))
            .contents(content);
        object.resources().x_objects().pair(name, image);
        self.pages.push((page, heading));
        Ok(())
    }

    /// Each new heading gets a bookmark.
    pub fn finish(mut self) -> Vec<u8> {
        self.pdf
            .pages(PAGE_TREE)
            .kids(self.pages.iter().map(|(page, _)| *page))
            .count(self.pages.len() as i32);
        self.pages.dedup_by(|a, b| a.1 == b.1);
        let marks = Vec::from_iter(self.pages.iter().map(|_| self.next.bump()));
        for (index, (page, heading)) in self.pages.iter().enumerate() {
            let mut mark = self.pdf.outline_item(marks[index]);
            mark.parent(OUTLINE).title(TextStr(heading)).dest().page(*page).fit();
            marks[..index].last().map(|&before| mark.prev(before));
            marks.get(index + 1).map(|&after| mark.next(after));
        }
        if let Some((&first, &last)) = marks.first().zip(marks.last()) {
            self.pdf.outline(OUTLINE).first(first).last(last).count(marks.len() as i32);
        }
        self.pdf.finish()
    }
}
