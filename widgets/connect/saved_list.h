#pragma once

#include "widgets/connect/connection_form.h"

#include <QWidget>

#include <vector>

namespace slotscope {

/// A tile for each saved connection. Hidden while there is none.
class SavedList : public QWidget {
    Q_OBJECT
public:
    SavedList();
    void setConnections(const std::vector<ConnectionForm>& connections);

Q_SIGNALS:
    void openRequested(const std::string& name);
    void editRequested(const std::string& name);
    void removeRequested(const std::string& name);

private:
    QWidget* makeTile(const ConnectionForm& connection);

    std::vector<ConnectionForm> m_connections;
    QWidget* m_tiles = nullptr;
};

} // namespace slotscope
