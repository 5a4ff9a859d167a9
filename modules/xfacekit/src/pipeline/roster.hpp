// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_ROSTER_HPP
#define XFACEKIT_ROSTER_HPP

#include "xfacekit/photo_list.hpp"

#include <map>

namespace xfacekit {

/// Pairs names with labels: those of a model's people, and new ones for the newcomers of a list.
class Roster
{
public:
    explicit Roster(const std::vector<Person>& people);

    /// Throws if the model has several people of this name.
    std::optional<Person> find(const std::string& name) const;

    const std::string& nameOf(int label) const { return byLabel_.at(label).name; }
    bool isNewcomer(int label) const { return byLabel_.at(label).photos == 0; }

    /// Gives each newcomer the list's own label if it is free, or else a label after the highest.
    /// Throws for a number without a name that is somebody's label, as it may or may not mean them.
    void admit(const std::vector<NamedPhoto>& photos);

private:
    void add(const Person& person);

    std::multimap<std::string, Person> people_;
    std::map<int, Person> byLabel_;
};

} // namespace xfacekit

#endif
