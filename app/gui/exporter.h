#pragma once

#include "app/gui/background.h"
#include "app/session/session.h"
#include "widgets/export/exportable.h"

class QAction;
class QMenu;

namespace slotscope {

class ClusterFrame;

/// The Export menu of a frame, and the context menu of every chart, heatmap and table in it.
class Exporter : public QObject {
public:
    /// `shown` gives what the frame shows, whose state is null at first. The frame owns the exporter.
    Exporter(ClusterFrame& frame, const std::shared_ptr<Session>& session, Background& background,
             std::function<Observation()> shown);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct FileKind {
        QString noun;
        QString suffix;
    };
    using Writer = std::function<Result<>(const std::filesystem::path&)>;
    using Export = std::function<void(const Observation&)>;

    static QMenu* makeMenu(QWidget* parent);
    void openMenu(QWidget* button);
    bool openMenuFor(QWidget* part, QPoint place);
    void offer(QMenu& menu, const Exportable& source);
    QAction* makeAction(QObject* owner, const QString& name, const QString& text, Export run);

    void saveSnapshotOf(const Observation& shown);
    void copySummaryOf(const Observation& shown);
    void saveReportOf(const Observation& shown);
    void savePicture(const Exportable& source, const Observation& shown);
    void saveTable(const Exportable& source, const Observation& shown);
    /// Asks for a path, writes in the background, and reports. `remark` ends the report's sentence.
    void save(QWidget* asker, const FileKind& kind, const QString& subject, const QString& remark,
              Writer write);
    bool withKeyNames() const;
    QString namesRemark() const;

    ClusterFrame& m_frame;
    std::weak_ptr<Session> m_session;
    Background& m_background;
    std::function<Observation()> m_shown;
    QAction* m_keyNames;
    QList<QAction*> m_wholeExports;
    QString m_folder;
    std::optional<QPointF> m_rightPress;
};

} // namespace slotscope
