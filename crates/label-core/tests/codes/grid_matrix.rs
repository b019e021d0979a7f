use label_core::codes::{GridMatrixOptions, MatrixKind};

use crate::zint::{for_all, ours, zint};

const AUTO: MatrixKind = MatrixKind::GridMatrix(GridMatrixOptions { version: None, level: None });

#[test]
fn equals_zints_in_every_version_and_level() {
    for (version, level) in (1..=13).flat_map(|version| (1..=5).map(move |level| (version, level))) {
        let content = "GRID".repeat(usize::from(version).pow(2));
        let kind = MatrixKind::GridMatrix(GridMatrixOptions { version: Some(version), level: Some(level) });
        let flags = [format!("--vers={version}"), format!("--secure={level}")];
        assert!(ours(&content, kind) == zint("GRIDMATRIX", &content, &flags), "version {version}, level {level}");
    }
}

#[test]
fn survey() {
    for p in ["[0-9]{1,40}","[A-Z]{1,40}","[a-z ]{1,30}","[资产编码笔记本电脑，]{1,30}","[!-/]{1,20}","[A-Za-z0-9]{1,20}","[A-Z]{2}20[0-9]{2}-[0-9]{3,7}","https://a\\.cn/a/[A-Z]{2}20[0-9]{2}-[0-9]{3,7}","([资产编码]{1,4}|[0-9]{1,5}|[A-Z]{1,4}|[- :]){1,6}","[ -~]{1,30}","[0-9]([-+., ]?[0-9]{1,4}){1,6}","한[a-z0-9资]{0,10}","[!#]{513,600}"] {
        let bad = std::cell::RefCell::new(vec![]);
        for_all(60, p, |c| { let f = if c.contains('한') {vec!["--eci=26".into()]} else {vec![]}; if ours(&c, AUTO) != zint("GRIDMATRIX", &c, &f) { bad.borrow_mut().push(c) } });
        let mut b = bad.into_inner(); b.sort_by_key(|s| s.len());
        println!("{p}: {} {:?}", b.len(), b.iter().take(5).map(|s| s.chars().take(40).collect::<String>()).collect::<Vec<_>>());
    }
}
