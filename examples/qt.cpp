// A model viewer in a QOpenGLWidget, which draws only while something changes.
// A drag rotates, a right or middle drag pans, the wheel or a pinch zooms, and a click selects.
// A double click or F fits the selection.
#include "support/scene.hpp" // brings the OpenGL loader, which must come before Qt's headers

#include "support/qt_input.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/viewer.hpp>

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QOpenGLWidget>
#include <QTimer>

using namespace eyepoint;

namespace {
class View : public QOpenGLWidget {
public:
    View() {
        setMouseTracking(true);
        setFocusPolicy(Qt::StrongFocus);
        viewer_.turn_to(deg(30), deg(-25));
        viewer_.show(compute_bounds(town_));
        clock_.start();
    }

protected:
    bool event(QEvent* event) override {
        if (input_.handle(*event)) update();
        return QOpenGLWidget::event(event);
    }
    void mouseDoubleClickEvent(QMouseEvent* event) override { should_fit_ = event->button() == Qt::LeftButton; }
    void keyPressEvent(QKeyEvent* event) override {
        should_fit_ |= event->key() == Qt::Key_F;
        update();
        if (event->key() == Qt::Key_Escape) close();
    }

    void initializeGL() override { scene_.emplace(Scene::Style::model); }

    void paintGL() override {
        const Input input =
            input_.collector.take({width(), height()}, glm::dvec2(width(), height()) * devicePixelRatio());
        const Rayf ray = viewer_.camera.ray(input.cursor);
        const auto hit = pick(viewer_.camera, input.cursor, town_, &Block::box);
        // The second click of a double click must not select what the transition has moved under the cursor.
        if (input.left.clicked && !viewer_.is_transitioning())
            selection_ = hit.transform([](const Hitf& at) { return at.index; });
        if (std::exchange(should_fit_, false)) viewer_.fit(selection_ ? town_[*selection_].box : compute_bounds(town_));
        const double dt =
            glm::min(double(clock_.restart()) / 1000, 0.1); // painting may stall while the window is dragged
        viewer_.update(input, dt, hit.transform([&](const Hitf& at) { return ray.get_point(at.distance); }));
        if (viewer_.moving()) update();

        std::vector<Block> blocks = town_;
        if (selection_) blocks[*selection_].colour = {1.2, 0.2, 0.9};
        scene_->draw(viewer_.camera.view(), viewer_.camera.projection(), blocks);
        setWindowTitle(QString::asprintf(
            "eyepoint qt | frames %d | pixels %d | yaw %.1f pitch %.1f | height %.2f | selected %d | %s", ++frames_,
            input.framebuffer.x, viewer_.camera.yaw().degrees(), viewer_.camera.pitch().degrees(),
            double(viewer_.camera.position().y), selection_ ? int(*selection_) : -1,
            viewer_.moving() ? "moving" : "idle"));
    }

private:
    QtInput input_{QGuiApplication::platformName() == "cocoa" ? QtInput::Platform::macos : QtInput::Platform::other};
    Viewerf viewer_;
    QElapsedTimer clock_;
    std::vector<Block> town_ = make_town(7);
    std::optional<Scene> scene_;
    std::optional<std::size_t> selection_;
    bool should_fit_ = false;
    int frames_ = 0;
};
} // namespace

int main(int argc, char** argv) {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setSamples(4);
    QSurfaceFormat::setDefaultFormat(format);
    const QApplication application(argc, argv);
    View view;
    view.resize(640, 400);
    view.show();
    if (const char* path = find_screenshot_path(argc, argv))
        QTimer::singleShot(500, [&view, path] { QApplication::exit(view.grabFramebuffer().save(path) ? 0 : 1); });
    return QApplication::exec();
}
