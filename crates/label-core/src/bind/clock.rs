//! Dates and times. The host gives the wall clock's reading, so no time zone is involved.

use std::fmt::Write;

use crate::document::DateTime;

/// The year, month and day of a day counted from 1970-01-01.
fn civil(days: i64) -> [i64; 3] {
    // Years that start in March end with their leap day, and repeat every 400.
    let era = (days + 719_468).div_euclid(146_097);
    let day = (days + 719_468).rem_euclid(146_097);
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    [era * 400 + year + i64::from(month >= 10), (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1]
}

/// What a date element shows at `now`, in seconds since 1970.
pub(super) fn format(date: &DateTime, now: i64) -> String {
    let offsets =
        [(date.date_offset, 86_400), (date.hour_offset, 3600), (date.minute_offset, 60), (date.second_offset, 1)];
    let time = now + offsets.iter().map(|&(count, seconds)| i64::from(count) * seconds).sum::<i64>();
    let [year, month, day] = civil(time.div_euclid(86_400));
    let second = time.rem_euclid(86_400);
    let formats = [date.date_format.as_str(), date.time_format.as_str()];
    let pattern = formats.into_iter().filter(|format| !format.trim().is_empty()).collect::<Vec<_>>().join(" ");
    let mut out = String::new();
    let mut rest = pattern.as_str();
    while let Some(letter) = rest.chars().next() {
        let (run, after) = rest.split_at(rest.len() - rest.trim_start_matches(letter).len());
        rest = after;
        let value = match letter {
            'y' | 'Y' if run.len() == 2 => year.rem_euclid(100),
            'y' | 'Y' => year,
            'M' => month,
            'd' | 'D' => day,
            'H' => second / 3600,
            'h' => (second / 3600 + 11) % 12 + 1,
            'm' => second / 60 % 60,
            's' => second % 60,
            _ => {
                out.push_str(run);
                continue;
            }
        };
        let _ = write!(out, "{value:00$}", run.len().min(4));
    }
    out
}
