//! A problem's size and its matrix, for drawing.

use crate::fault::Fault;
use crate::source::Subject;
use serde_json::{Value, json};

/// More than this many options are no use to a picture.
const MOST_OPTIONS: usize = 100_000;

pub fn has_costs(subject: &Subject) -> bool {
    subject.document().is_some_and(|it| it.has_costs())
}

pub fn summary(subject: &Subject) -> Value {
    json!({
        "items": subject.problem.items().len(),
        "options": subject.problem.options().len(),
        "hasCosts": has_costs(subject),
        "format": subject.document().map(|it| it.format().name()),
    })
}

pub fn matrix(subject: &Subject) -> Result<Value, Fault> {
    let problem = &subject.problem;
    if problem.options().len() > MOST_OPTIONS {
        return Err(Fault::new(format!("more than {MOST_OPTIONS} options cannot be drawn")));
    }
    let items = problem.items().map(|(id, item)| {
        let times = problem.multiplicity(id);
        let (min, max) = times.map_or((0, 1), |it| (it.min(), it.max()));
        let max = (max != usize::MAX).then_some(max);
        json!({ "name": item, "primary": times.is_some(), "min": min, "max": max })
    });
    let options = problem.options().map(|option| {
        let (items, colors): (Vec<_>, Vec<_>) =
            option.items().map(|(item, color)| (problem.item_id(item), color)).unzip();
        let (label, cells) = subject.mark(option.id());
        let weights: Vec<_> = option.weights().collect();
        json!({ "label": label, "items": items, "colors": colors, "weights": weights, "cells": cells })
    });
    Ok(json!({ "items": items.collect::<Value>(), "options": options.collect::<Value>() }))
}
