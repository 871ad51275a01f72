(** The size of a quorum, and why two quorums overlap. Mirrors ../quorum.ts. *)
From Coq Require Import Arith Lia List.
Import ListNotations.

Definition faults_tolerated (n : nat) : nat := (n - 1) / 3.
Definition quorum (n : nat) : nat := (n + faults_tolerated n) / 2 + 1.

(** Any two quorums share more than [f] replicas, and the honest replicas alone make a quorum. *)
Lemma quorum_bounds n f : 3 * f + 1 <= n -> n + f < 2 * quorum n /\ quorum n + f <= n.
Proof.
  unfold quorum, faults_tolerated.
  pose proof (Nat.div_mod_eq (n - 1) 3). pose proof (Nat.mod_upper_bound (n - 1) 3).
  pose proof (Nat.div_mod_eq (n + (n - 1) / 3) 2). pose proof (Nat.mod_upper_bound (n + (n - 1) / 3) 2).
  lia.
Qed.

Definition member (x : nat) (xs : list nat) : bool := existsb (Nat.eqb x) xs.

Lemma member_In x xs : member x xs = true <-> In x xs.
Proof.
  unfold member. rewrite existsb_exists. split.
  - intros (y & Hy & E). apply Nat.eqb_eq in E. now subst.
  - intros H. exists x. now rewrite Nat.eqb_refl.
Qed.

Definition common (a b : list nat) : list nat := filter (fun x => member x b) a.

Lemma In_common x a b : In x (common a b) <-> In x a /\ In x b.
Proof. unfold common. now rewrite filter_In, member_In. Qed.

Lemma NoDup_bounded n xs : NoDup xs -> (forall x, In x xs -> x < n) -> length xs <= n.
Proof.
  intros Hd Hb. rewrite <- (seq_length n 0). apply NoDup_incl_length; [exact Hd|].
  intros x Hx. apply in_seq. specialize (Hb x Hx). lia.
Qed.

Lemma overlap n a : forall b,
  NoDup a -> NoDup b -> (forall x, In x a \/ In x b -> x < n) -> length a + length b <= n + length (common a b).
Proof.
  induction a as [|x a IH]; intros b Ha Hb Hn; simpl.
  - pose proof (NoDup_bounded n b Hb (fun y H => Hn y (or_intror H))). lia.
  - inversion Ha as [|? ? Hx Ha']; subst. destruct (member x b) eqn:E; simpl.
    + assert (length a + length b <= n + length (common a b)); [|lia].
      apply IH; auto. intros y Hy. apply Hn. simpl. tauto.
    + assert (Hsame : common a (x :: b) = common a b).
      { apply filter_ext_in. intros y Hy. simpl. destruct (Nat.eqb_spec y x); [now subst|reflexivity]. }
      assert (H : length a + length (x :: b) <= n + length (common a (x :: b))).
      { apply IH; auto.
        - constructor; auto. rewrite <- member_In. congruence.
        - intros y Hy. apply Hn. simpl in *. tauto. }
      rewrite Hsame in H. simpl in H. lia.
Qed.
