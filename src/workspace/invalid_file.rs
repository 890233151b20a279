//! A file that holds no level, but has something wrong with it.

use std::any::Any;
use std::sync::Arc;

use super::disk::Unreadable;
use crate::base::{Finding, Source, TextRange};
use crate::model::{Context, Document, LanguageFeatures, UNREADABLE_FILE};

pub struct InvalidFile {
    pub source: Arc<Source>,
    pub findings: Vec<Finding>,
}

impl InvalidFile {
    pub fn unreadable(unreadable: &Unreadable) -> Arc<dyn Document> {
        let source = Arc::new(Source::new(&unreadable.head.source.path, ""));
        Arc::new(Self {
            source,
            findings: vec![Finding::new(&UNREADABLE_FILE, TextRange::empty(0), &unreadable.cause)],
        })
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
