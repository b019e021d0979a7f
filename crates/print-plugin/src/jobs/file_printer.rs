//! The printer that saves a PDF. Labels gather in a file that can be appended to, and become the PDF at the end.
//!
//! Each entry there is width, height, copies and length as little-endian 32-bit numbers, then the image's data.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use printer_languages::{PdfImage, PdfWriter};

use super::job::Job;
use super::journal::SavedFile;
use super::session::WAIT_FOR_LABELS;

pub fn print(job: &Job) -> io::Result<()> {
    let path = job.path.with_extension("labels");
    let mut file = File::options().create(true).truncate(false).read(true).write(true).open(&path)?;
    // Anything after the confirmed labels was being written when the plugin stopped.
    let end = each_confirmed(job, &mut file, |_, _| Ok(()))?;
    file.set_len(end)?;
    file.seek(SeekFrom::Start(end))?;
    while job.wait_for_labels(WAIT_FOR_LABELS) {
        let mut bytes = Vec::new();
        for (label, copies) in job.take(u32::MAX, job.epoch())? {
            let PdfImage { width, height, data } = PdfImage::from(&label.raster);
            bytes.extend([width, height, copies, data.len() as u32].iter().flat_map(|number| number.to_le_bytes()));
            bytes.extend(data);
        }
        file.write_all(&bytes)?;
        file.sync_data()?;
        job.confirm_all_sent()?;
        job.set_fault(None);
    }
    let progress = job.progress();
    if progress.cancelled || progress.confirmed == job.total() {
        let saved = (progress.confirmed > job.header.request.first).then(|| save_pdf(job, &mut file)).transpose()?;
        job.record(|progress| {
            progress.file = saved;
            progress.finished = true;
        })?;
        drop(file);
        fs::remove_file(path)?;
    }
    Ok(())
}

fn save_pdf(job: &Job, labels: &mut File) -> io::Result<SavedFile> {
    let request = &job.header.request;
    let path = std::path::absolute(job.path.with_extension("pdf"))?;
    let mut out = BufWriter::new(File::create(&path)?);
    let mut pdf = PdfWriter::new(request.settings.clone());
    each_confirmed(job, labels, |image, copies| {
        pdf.add(image, copies).map_err(io::Error::other)?;
        out.write_all(&pdf.take())
    })?;
    out.write_all(&pdf.finish(&request.name).map_err(io::Error::other)?)?;
    let file = out.into_inner()?;
    file.sync_all()?;
    Ok(SavedFile { path, bytes: file.metadata()?.len() })
}

/// Returns where the confirmed labels end.
fn each_confirmed(
    job: &Job,
    file: &mut File,
    mut visit: impl FnMut(&PdfImage, u32) -> io::Result<()>,
) -> io::Result<u64> {
    file.rewind()?;
    let mut reader = BufReader::new(file);
    let mut left = job.progress().confirmed - job.header.request.first;
    while left > 0 {
        let mut numbers = [[0; 4]; 4];
        reader.read_exact(numbers.as_flattened_mut())?;
        let [width, height, copies, length] = numbers.map(u32::from_le_bytes);
        let mut data = vec![0; length as usize];
        reader.read_exact(&mut data)?;
        visit(&PdfImage { width, height, data }, copies)?;
        left = left.saturating_sub(copies);
    }
    reader.stream_position()
}
