//! The lesson editor: the list of steps, and the words of the one in hand.

use egui::{Align2, Button, Context, Rect, Response, ScrollArea, TextEdit, Ui};

use super::icons::{Icon, IconButton};
use super::theme;
use crate::app::{AppState, Command, Draft, LessonEdit};
use crate::core::tex::{
    plain, {self},
};
use crate::scene::{Lesson, MAX_CHOICES, StepWords};

const WIDTH: f32 = 300.0;

/// Returns the space that it leaves.
pub fn show(ctx: &Context, space: Rect, app: &AppState, commands: &mut Vec<Command>) -> Rect {
    let Some(draft) = app.editor().filter(|_| theme::has_room(space)) else { return space };
    // On a phone it takes the lower half.
    let is_narrow = space.width() < 2.0 * WIDTH + 40.0;
    let height = space.height() * if is_narrow { 0.5 } else { 1.0 } - 20.0;
    let corner = if is_narrow { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_TOP };
    let taken = theme::card_at(ctx, "lesson editor", space, corner, true, |ui| {
        ui.set_width(if is_narrow { space.width() - 22.0 } else { WIDTH });
        ui.spacing_mut().item_spacing.y = 4.0;
        heading(ui, app, draft, commands);
        let height = height - ui.min_rect().height();
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                steps(ui, app, draft, commands);
                theme::follow_focus(ui);
            });
    });
    if is_narrow {
        space.with_max_y(taken.top() - theme::GAP)
    } else {
        space.with_max_x(taken.left() - theme::GAP)
    }
}

fn heading(ui: &mut Ui, app: &AppState, draft: &Draft, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        let mut title = draft.file.heading("title");
        let field = TextEdit::singleline(&mut title)
            .hint_text("The lesson's title")
            .desired_width(ui.available_width() - 36.0);
        if ui.add(field).accessible_name("Lesson's title").changed() {
            commands.push(Command::Lesson(LessonEdit::Title(title)));
        }
        IconButton::new(Icon::X, "Close the editor").small().run(
            ui,
            Command::WriteLesson,
            commands,
        );
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 28.0;
        let mut button = |ui: &mut Ui,
                          button: Button,
                          is_enabled: bool,
                          tip: &str,
                          command: Command| {
            commands.extend(
                ui.add_enabled(is_enabled, button).on_hover_text(tip).clicked().then_some(command),
            );
        };
        let has_steps = app.lecture.is_some();
        let tip = "Adds the scene as it is now, after the step in hand.";
        button(
            ui,
            Button::new("Add step").selected(true),
            true,
            tip,
            Command::Lesson(LessonEdit::AddStep),
        );
        button(
            ui,
            Button::new("Preview"),
            has_steps,
            "Shows the lesson as the class will see it.",
            Command::Lesson(LessonEdit::Preview),
        );
        button(
            ui,
            Button::new("Save lesson"),
            has_steps,
            "Writes it as a .toml file.",
            Command::Save,
        );
        button(
            ui,
            Button::new("New"),
            has_steps,
            "Starts another lesson.",
            Command::Lesson(LessonEdit::New),
        );
    });
}

fn steps(ui: &mut Ui, app: &AppState, draft: &Draft, commands: &mut Vec<Command>) {
    let Some((lecture, (here, is_question))) = app.lecture.as_ref().zip(app.step_in_hand()) else {
        ui.weak("Set up the first scene, and press Add step. The gallery, the panel and the tools all work meanwhile.");
        return;
    };
    let lesson = &lecture.lesson;
    let place = [here, lesson.steps()];
    let is_new = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(egui::Id::unique("step in hand"), [0; 2]), place)
    }) != place;
    list(ui, lesson, here, is_new, commands);
    ui.horizontal(|ui| {
        let moves = [(Icon::ArrowUp, "Move the step up", -1, here > 0), (Icon::ArrowDown, "Move the step down", 1, here + 1 < lesson.steps())];
        for (icon, name, by, is_enabled) in moves {
            ui.add_enabled_ui(is_enabled, |ui| IconButton::new(icon, name).run(ui, Command::Lesson(LessonEdit::Move(by)), commands));
        }
        IconButton::new(Icon::Trash2, "Remove the step").run(ui, Command::Lesson(LessonEdit::Remove), commands);
        let is_changed = app.active_lecture().is_none() || app.current().open_scene.is_edited();
        let keep = ui.add_enabled(is_changed || app.scene().has_water(), Button::new("Keep this scene").selected(is_changed));
        let tip = "Gives the slide in hand the scene as it is now. Paused water will stop at this moment.";
        commands.extend(keep.on_hover_text(tip).clicked().then_some(Command::Lesson(LessonEdit::KeepScene)));
    });
    ui.separator();
    let mut words = draft.words(here);
    let caption = ui.push_id(here, |ui| fields(ui, &mut words)).inner;
    // Otherwise the first letters typed after Add step would act as keys.
    if is_new && words.caption.is_empty() {
        caption.request_focus();
    }
    if words != draft.words(here) {
        commands.push(Command::Lesson(LessonEdit::Words(words)));
    }
    if let Some([question, answer]) =
        lesson.slides_of(here + 1).ok().filter(|[question, answer]| question != answer)
    {
        ui.horizontal(|ui| {
            ui.weak("Slide");
            for (name, slide, is_on) in
                [("Question", question, is_question), ("Answer", answer, !is_question)]
            {
                let button =
                    ui.selectable_label(is_on, name).accessible_name(format!("{name} slide"));
                commands.extend(
                    button
                        .on_hover_text("Each may have a scene of its own.")
                        .clicked()
                        .then_some(Command::GoTo(slide)),
                );
            }
        });
    }
}

/// `is_new` says that the step has just been taken in hand.
fn list(ui: &mut Ui, lesson: &Lesson, here: usize, is_new: bool, commands: &mut Vec<Command>) {
    ScrollArea::vertical().id_salt("steps").max_height(124.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, slide) in
                lesson.slides.iter().enumerate().filter(|(_, slide)| !slide.is_question)
            {
                let words = if slide.words.is_empty() {
                    "No caption yet".into()
                } else {
                    plain(&slide.words).replace('\n', " ")
                };
                let entry = ui.add(
                    Button::selectable(slide.step == here + 1, format!("{}   {words}", slide.step))
                        .truncate(),
                );
                if is_new && slide.step == here + 1 {
                    entry.scroll_to_me(None);
                }
                commands.extend(
                    entry
                        .accessible_name(format!("Edit step {}", slide.step))
                        .clicked()
                        .then_some(Command::GoTo(index)),
                );
            }
        },
    );
}

fn field(ui: &mut Ui, name: &str, hint: &str, rows: usize, text: &mut String) -> Response {
    ui.weak(name);
    let field = if rows == 0 {
        TextEdit::singleline(text)
    } else {
        TextEdit::multiline(text).desired_rows(rows)
    };
    let field = ui
        .add(field.id_salt(name).hint_text(hint).desired_width(f32::INFINITY))
        .accessible_name(name);
    tex::faults(text).first().map(|fault| ui.colored_label(theme::ink(ui, theme::WARNING), fault));
    field
}

/// Returns the caption's.
fn fields(ui: &mut Ui, words: &mut StepWords) -> Response {
    field(ui, "Heading", "As before", 0, &mut words.title);
    field(ui, "Question", "Asked on a slide before the caption's", 1, &mut words.question);
    if !words.question.trim().is_empty() {
        field(
            ui,
            "Choices",
            &format!("From 2 to {MAX_CHOICES}, one on each line"),
            1,
            &mut words.choices,
        );
        let count = words.whole_choices().len();
        if count > 0 {
            ui.horizontal_wrapped(|ui| {
                ui.weak("The right one");
                for (index, letter) in ('A'..).take(count).enumerate() {
                    let button = ui
                        .selectable_label(words.answer.min(count - 1) == index, letter.to_string());
                    if button.accessible_name(format!("{letter} is right")).clicked() {
                        words.answer = index;
                    }
                }
            });
        } else if !words.choices.trim().is_empty() {
            ui.colored_label(
                theme::ink(ui, theme::WARNING),
                format!("They are kept once there are from 2 to {MAX_CHOICES}."),
            );
        }
    }
    let caption =
        field(ui, "Caption", r"TeX goes between dollar signs: $\lambda$", 2, &mut words.caption);
    field(ui, "Notes", "For the speaker", 1, &mut words.notes);
    caption
}
