/// An interface that egui draws.
pub trait View: 'static {
    /// Draws one frame, and handles the user's input to it.
    fn ui(&mut self, ui: &mut egui::Ui);
}
