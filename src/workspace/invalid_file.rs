//! A file that holds no level, but has something wrong with it.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use crate::base::{Finding, Source, TextRange};
use crate::model::{Context, Document, LanguageFeatures, UNREADABLE_FILE};

pub struct InvalidFile {
    pub source: Arc<Source>,
    pub findings: Vec<Finding>,
}

impl InvalidFile {
    pub fn unreadable(path: &Path, cause: &str) -> Arc<dyn Document> {
        let findings = vec![Finding::new(&UNREADABLE_FILE, TextRange::empty(0), cause)];
        Arc::new(Self { source: Arc::new(Source::new(path, "")), findings })
    }
}

impl Document for InvalidFile {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn syntax(&self) -> &dyn Any {
        self
    }

    fn findings(&self, _: &Context) -> Vec<Finding> {
        self.findings.clone()
    }
}

impl LanguageFeatures for InvalidFile {}
