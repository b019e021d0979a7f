use crate::catalogue::Family;
use crate::part::Part;
use crate::{Epc, Finishing, Invalid, Language, Raster, Stock, brother, cpcl, dymo, escpos, niimbot, rfid, tspl, zpl};

/// The most binary data in one command, and so the most that a printer can still be waiting for.
pub(crate) const BAND_BYTES: usize = 16 * 1024;

/// Writes labels for one file or one connection; the set-up goes before the first.
///
/// Where the last label of a job ends otherwise than the rest, each label's end waits for the next label, for
/// [`Self::close`] or for [`Self::finish`].
#[derive(Debug)]
pub struct Encoder {
    pub(crate) stock: Stock,
    /// That of the label before; none at the start of a job.
    last_size: Option<(u32, u32)>,
    /// The job's labels so far, not counting copies that one command makes.
    labels: u32,
    /// The copies of a label whose end has not been written.
    open: Option<u32>,
}

impl Encoder {
    /// With several labels across, it takes whole rows of them.
    pub fn new(stock: &Stock) -> Self {
        Self { stock: stock.of_rows(), last_size: None, labels: 0, open: None }
    }

    /// Ends whatever command a broken connection left unfinished, so that what follows is read as commands.
    pub fn resynchronize(&self) -> Vec<u8> {
        match self.stock.profile.language {
            // A word comes first, or the line break would complete a PRINT that was cut just before its own.
            Language::Tspl => [&b"REM"[..], &b"\r\n".repeat(BAND_BYTES / 2 + 1)].concat(),
            Language::Zpl => b"~JX".to_vec(),
            Language::Escpos => vec![0; BAND_BYTES + 8],
            Language::Cpcl => b"ABORT\r\nABORT\r\n".to_vec(),
            Language::BrotherQl => brother::reset(),
            Language::Dymo if self.is_dymo_550() => dymo::END_JOB.into(),
            Language::Dymo => dymo::RESYNCHRONIZE.into(),
            // Each packet has its own frame.
            Language::Niimbot => Vec::new(),
        }
    }

    /// Appends the commands that print `raster` `copies` times, and that write `epc` to its tag.
    pub fn label(&mut self, raster: &Raster, copies: u32, epc: Option<Epc>, out: &mut Vec<u8>) -> Result<(), Invalid> {
        let part = &self.stock.cropped(raster)?;
        match self.stock.profile.language {
            Language::Zpl => {
                self.zpl_label((part.width, part.height), &zpl::fields(&part.to_raster()), copies, epc, out)
            }
            _ if epc.is_some() => Err(Invalid("Only ZPL can write RFID tags".into())),
            Language::Tspl | Language::Cpcl => self.page(part, copies, out),
            _ => (0..copies).try_for_each(|_| self.page(part, 1, out)),
        }
    }

    /// `fields` are those of a raster of this size.
    pub(crate) fn zpl_label(
        &mut self,
        size: (u32, u32),
        fields: &[u8],
        copies: u32,
        epc: Option<Epc>,
        out: &mut Vec<u8>,
    ) -> Result<(), Invalid> {
        if epc.is_some() && copies > 1 {
            return Err(Invalid(format!(
                "A label with an RFID tag has one copy, or {copies} tags would share its EPC"
            )));
        }
        self.close(false, out);
        if self.last_size.is_none() {
            out.extend_from_slice(zpl::SET_UP);
        }
        zpl::begin(&self.stock.settings, self.stock.profile.finishing, size, out);
        if let Some(epc) = epc {
            rfid::write_tag(epc, self.stock.profile.tid_bytes, out);
        }
        out.extend_from_slice(fields);
        self.written(size, copies, out);
        Ok(())
    }

    fn page(&mut self, part: &Part, copies: u32, out: &mut Vec<u8>) -> Result<(), Invalid> {
        self.close(false, out);
        let stock @ Stock { profile, settings, .. } = &self.stock;
        let size = (part.width, part.height);
        let is_first = self.last_size.is_none();
        match profile.language {
            Language::Tspl => {
                let raster = &part.to_raster();
                if self.last_size != Some(size) {
                    tspl::set_up(settings, profile.finishing, raster, out);
                }
                tspl::picture(raster, profile.invert, out);
            }
            Language::Escpos => {
                if is_first {
                    escpos::set_up(settings, out);
                }
                escpos::label(settings, &part.to_raster(), out);
            }
            Language::Cpcl => cpcl::label(settings, &part.to_raster(), copies, out),
            Language::BrotherQl => brother::page(stock, part, is_first, out)?,
            Language::Dymo if self.is_dymo_550() => {
                if is_first {
                    out.extend_from_slice(dymo::LOCK);
                    dymo::begin_550(stock, out);
                }
                dymo::label_550(stock, part, self.labels, out);
            }
            Language::Dymo => dymo::label_450(stock, part, is_first, out),
            Language::Niimbot => {
                niimbot::begin(stock, out)?;
                niimbot::page(stock, part, out)?;
            }
            Language::Zpl => unreachable!("ZPL has zpl_label"),
        }
        self.written(size, copies, out);
        Ok(())
    }

    fn is_dymo_550(&self) -> bool {
        self.stock.model.is_some_and(|model| matches!(model.family, Family::LabelWriter550))
    }

    fn ends_last_otherwise(&self) -> bool {
        match self.stock.profile.language {
            Language::BrotherQl | Language::Dymo => true,
            Language::Tspl | Language::Zpl => self.stock.profile.finishing == Finishing::CutLast,
            Language::Escpos | Language::Cpcl | Language::Niimbot => false,
        }
    }

    fn written(&mut self, size: (u32, u32), copies: u32, out: &mut Vec<u8>) {
        self.last_size = Some(size);
        self.labels += 1;
        self.open = Some(copies);
        if !self.ends_last_otherwise() {
            self.close(false, out);
        }
    }

    /// Appends the end of the latest label, if that is still to come. A label after the last begins a new job.
    pub fn close(&mut self, is_last: bool, out: &mut Vec<u8>) {
        let Some(copies) = self.open.take() else { return };
        let finishing = self.stock.profile.finishing;
        match self.stock.profile.language {
            Language::Tspl => tspl::print(copies, is_last, out),
            Language::Zpl => zpl::end(copies, finishing, is_last, out),
            Language::Escpos if finishing == Finishing::Cut => out.extend_from_slice(escpos::CUT),
            Language::Escpos | Language::Cpcl => {}
            Language::BrotherQl => out.extend_from_slice(brother::print(is_last)),
            Language::Dymo if !is_last => out.extend_from_slice(dymo::SHORT_FEED),
            Language::Dymo if self.is_dymo_550() => {
                out.extend([dymo::SHORT_FEED, dymo::FULL_FEED, dymo::END_JOB].concat())
            }
            Language::Dymo => out.extend_from_slice(dymo::FULL_FEED),
            Language::Niimbot => niimbot::packet(niimbot::PRINT_END, &[&[1]], out),
        }
        if is_last {
            self.last_size = None;
            self.labels = 0;
        }
    }

    /// Brings a label that has ended out to where it can be seen and torn off. Only a receipt printer needs telling.
    pub fn feed_out(&self) -> &'static [u8] {
        let profile = &self.stock.profile;
        if profile.language == Language::Escpos && profile.finishing != Finishing::Cut { escpos::CUT } else { b"" }
    }

    /// Appends the commands that follow the last label; none if there was no label.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        if self.last_size.is_some() {
            self.close(true, out);
            out.extend_from_slice(self.feed_out());
        }
    }
}

/// Splits a count of copies into counts that one command can hold.
pub(crate) fn runs(copies: u32, most: u32) -> impl Iterator<Item = u32> {
    (0..copies).step_by(most as usize).map(move |done| most.min(copies - done))
}
